// Usage: node confirm.js FINDING.json...
// Repeats each finding's trip with the library on mineflayer's physics: no Wayproof, and on purpose
// none of the adapter's code. The library steers on a timer of its own, out of step with the game's
// ticks, so each trip is made with several timings. Exits 1 unless each is borne out with all of them.
'use strict'

const { goals, loader } = require('@miner-org/mineflayer-baritone')
const { Vec3 } = require('vec3')
const { confirmAll } = require('../mineflayer/apart/confirm')
const { Clock } = require('../mineflayer/apart/player')
const { Trip } = require('../mineflayer/apart/trip')

// In milliseconds: how long after a tick the library starts, and how late its timer runs.
const TIMINGS = [{ phase: 0, lateness: 0 }, { phase: 13, lateness: 0 }, { phase: 27, lateness: 1 }, { phase: 44, lateness: 1 }]

/**
 * A bot's author would name the cell that holds the place. The next up may be near enough too.
 * @type {(end: Vec3, distance: number) => object[]}
 */
const goalsAt = (end, distance) => [Math.floor(end.y), Math.ceil(end.y)]
  .filter(y => y - end.y <= distance)
  .map(y => new Vec3(end.x, y, end.z))
  .map(cell => distance > 1 ? new goals.GoalNear(cell, distance - 1) : new goals.GoalExact(cell))

confirmAll(() => TIMINGS, async (scenario, shift, { phase, lateness }) => {
  const clock = new Clock(lateness)
  const trip = new Trip(scenario, shift)
  const { bot, server } = trip
  await trip.settle(clock, phase)
  loader(bot, {})
  const { ashfinder } = bot
  Object.assign(ashfinder.config, { breakBlocks: trip.player.can_dig ?? false, placeBlocks: server.items.some(({ name }) => ashfinder.config.disposableBlocks.includes(name)) })
  bot.emit('spawn')
  /** @type {boolean[]} */
  const searches = []
  ashfinder.on('pathStarted', (/** @type {{status: string}} */ { status }) => searches.push(status === 'found'))

  // As its own `followEntity` does, it finishes one trip before it sets off on the next.
  /** @type {object | undefined} */
  let next
  const setOff = () => {
    if (!next || !ashfinder.stopped) return
    ashfinder.goto(next)
    next = undefined
  }
  bot.on('physicsTick', setOff)
  return {
    trip,
    clock,
    searches,
    slack: 0.5, // it ends a leap up to 0.8 from the block's centre
    go: (ends, distance) => {
      next = new goals.GoalComposite(ends.flatMap(end => goalsAt(end, distance)), 'any')
      setOff()
    },
    hasLetGo: () => ashfinder.stopped
  }
})
