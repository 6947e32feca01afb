// Whether any keys take a player somewhere, by trying them on prismarine-physics.
'use strict'

const { PlayerState } = require('prismarine-physics')
const { harmAt } = require('./harm')

const STATE_LIMIT = 3000
const FLIGHT_TICKS = 60
const STEERING_TICKS = 3
const COST_IN_THE_AIR = 10 // of a try, where few keys do much
const RELEASED = { forward: false, back: false, left: false, right: false, jump: false, sprint: false, sneak: false }
const STANDING = [{}, { jump: true }].map(keys => ({ ...RELEASED, ...keys }))
const MOVING = [{}, { sprint: true }, { jump: true }, { sprint: true, jump: true }, { sneak: true }]
  .map(keys => ({ ...RELEASED, forward: true, ...keys }))
const YAWS = [0, 1, 2, 3, 4, 5, 6, 7].map(eighths => eighths * Math.PI / 4)

/** @typedef {import('./trip').Trip} Trip */
/** @typedef {import('vec3').Vec3} Vec3 */

/**
 * Where some keys take the player: after a tick on the ground, and otherwise every few ticks until it
 * lands. It ends early if the player is hurt, falls off or slips into a wall.
 * @type {(trip: Trip, from: any, control: Record<string, boolean>, yaw: number) => any[]}
 */
function hold ({ server, bot }, from, control, yaw) {
  const states = []
  const blocks = { getBlock: bot.blockAt }
  for (let tick = 1, last = from; tick <= FLIGHT_TICKS; tick++) {
    const state = bot.physics.simulatePlayer({ ...last, pos: last.pos.clone(), vel: last.vel.clone(), control, yaw }, blocks)
    const hasSlipped = last.isCollidedHorizontally && server.entersSolid(last.pos, state.pos)
    if (state.pos.y < server.lowest - 1 || hasSlipped || harmAt(server, state.pos, state.onGround && !control.sneak)) break
    if (state.onGround || tick % STEERING_TICKS === 0) states.push(state)
    if (state.onGround || (states.length > 0 && (state.isInWater || server.isClimbable(state.pos)))) break
    last = state
  }
  return states
}

/**
 * Cells that have been tried least come first, so that a run-up or a way round is found too.
 * @type {(trip: Trip, end: Vec3, distance: number) => boolean}
 */
function keysReach (trip, end, distance) {
  const seen = new Set()
  /** @type {Map<string, {tries: number, states: any[]}>} */
  const cells = new Map([['start', { tries: 0, states: [new PlayerState(trip.bot, RELEASED)] }]])
  /** @type {(state: any) => number} about how far from the end it would come to rest */
  const missOf = ({ pos, vel }) => pos.plus(vel.scaled(4)).distanceTo(end)
  /** @type {(state: any) => boolean} */
  const isHeld = ({ pos, onGround, isInWater }) => onGround || isInWater || trip.server.isClimbable(pos)
  for (let count = 0; count < STATE_LIMIT; count++) {
    const open = [...cells.values()].filter(({ states }) => states.length > 0)
    if (open.length === 0) break
    const cell = open.reduce((best, each) => each.tries < best.tries ? each : best)
    const from = cell.states.splice(count % 3 === 2 ? 0 : -1, 1)[0] // the nearest, or now and then the furthest
    cell.tries += isHeld(from) ? 1 : COST_IN_THE_AIR
    const toward = Math.atan2(from.pos.x - end.x, from.pos.z - end.z)
    const choices = [...STANDING.map(keys => ({ keys, yaw: 0 })), ...MOVING.flatMap(keys => [toward, ...YAWS].map(yaw => ({ keys, yaw })))]
    for (const state of choices.flatMap(({ keys, yaw }) => hold(trip, from, keys, yaw))) {
      const { pos, vel, onGround } = state
      if (pos.distanceTo(end) <= distance && isHeld(state)) return true
      const key = [pos.x * 10, pos.y * 10, pos.z * 10, vel.x * 25, vel.y * 10, vel.z * 25].map(Math.round).join()
      if (seen.size === seen.add(key).size) continue
      const place = `${pos.scaled(2).floored()}${onGround}`
      const { tries, states } = cells.get(place) ?? { tries: isHeld(state) ? 0 : COST_IN_THE_AIR, states: /** @type {any[]} */ ([]) }
      if (!cells.has(place)) cells.set(place, { tries, states })
      state.miss = missOf(state)
      const index = states.findIndex(each => each.miss < state.miss)
      states.splice(index < 0 ? states.length : index, 0, state)
    }
  }
  return false
}

/**
 * The player may first open or shut any of the doors, gates and trapdoors that are in its reach.
 * @type {(trip: Trip, end: Vec3, distance: number) => boolean}
 */
function canReach (trip, end, distance) {
  const { server, bot } = trip
  const doors = server.doorsNear(bot.entity.position).slice(0, 3)
  for (let round = 1; !keysReach(trip, end, distance); round++) {
    const door = doors[31 - Math.clz32(round & -round)] // one change takes it to each new set of them
    if (!door) return false
    server.toggle(server.blockAt(door))
  }
  return true
}

module.exports = { canReach }
