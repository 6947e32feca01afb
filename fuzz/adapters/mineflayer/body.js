// Between the body that Wayproof steps and the bot that a library sees.
'use strict'

const { PlayerState } = require('prismarine-physics')
const { Vec3 } = require('vec3')

const COASTING_TICKS = 1.2 // on plain ground, a body that is let go slides this many times its speed
/** @type {Record<string, boolean>[]} */
const PUSHES = [{}, { forward: true, sneak: true }, { forward: true }]

/** @type {(bot: any, question: Record<string, any>) => void} */
function feel (bot, { from, velocity, grounded, wet, webbed, bumped, jump_timer: jumpTicks }) {
  bot.jumpTicks = jumpTicks
  bot.jumpQueued = false
  Object.assign(bot.entity, {
    position: new Vec3(from[0], from[1], from[2]),
    velocity: new Vec3(velocity[0], velocity[1], velocity[2]),
    onGround: grounded,
    isInWater: wet,
    isInWeb: webbed,
    isCollidedHorizontally: bumped
  })
}

/** @type {(bot: any) => object} */
const keysOf = ({ controlState, jumpQueued, entity: { yaw } }) =>
  ({ ...controlState, jump: controlState.jump || jumpQueued, heading: [-Math.sin(yaw), -Math.cos(yaw)] })

/**
 * What a library has done to the bot by hand since it was felt, as keys of an answer.
 * @type {(bot: any, question: Record<string, any>) => object}
 */
function ownMoveOf ({ entity: { position, velocity } }, { from: [x, , z], velocity: felt }) {
  const shift = position.x === x && position.z === z ? undefined : [position.x - x, position.z - z]
  const halt = velocity.x === 0 && velocity.z === 0 && (felt[0] !== 0 || felt[2] !== 0)
  return { shift, halt }
}

/**
 * The keys that best bring the body to rest over a point.
 * @type {(bot: any, point: Vec3) => object}
 */
function makeFor (bot, point) {
  /** @type {(position: Vec3, velocity: Vec3) => Vec3} */
  const missOf = (position, velocity) => point.minus(position).minus(velocity.scaled(COASTING_TICKS))
  const { x, z } = missOf(bot.entity.position, bot.entity.velocity)
  const released = Object.fromEntries(Object.keys(bot.controlState).map(key => [key, false]))
  const misses = PUSHES.map(keys => {
    const state = Object.assign(new PlayerState(bot, { ...released, ...keys }), { yaw: Math.atan2(-x, -z) })
    const { pos, vel } = bot.physics.simulatePlayer(state, { getBlock: bot.blockAt })
    const miss = missOf(pos, vel)
    return Math.hypot(miss.x, miss.z)
  })
  return { ...PUSHES[misses.indexOf(Math.min(...misses))], heading: [x, z] }
}

/** @type {(targets: [number, number, number][], to: Vec3) => number} */
function nearestOf (targets, to) {
  const distances = targets.map(target => to.distanceTo(new Vec3(...target)))
  return distances.indexOf(Math.min(...distances))
}

module.exports = { feel, keysOf, makeFor, nearestOf, ownMoveOf }
