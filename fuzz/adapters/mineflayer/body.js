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
  Object.assign(bot.entity, {
    position: new Vec3(from[0], from[1], from[2]),
    velocity: new Vec3(velocity[0], velocity[1], velocity[2]),
    onGround: grounded,
    isInWater: wet,
    isInWeb: webbed,
    isCollidedHorizontally: bumped
  })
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

module.exports = { feel, makeFor }
