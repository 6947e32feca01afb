// A finding's trip, repeated apart from Wayproof. On purpose, nothing in this folder uses the
// adapters' code.
'use strict'

const fs = require('fs')
const path = require('path')
const { Vec3 } = require('vec3')
const { join } = require('./player')
const { Server } = require('./server')

const FALL_LIMIT = 8
const HARMS_INSIDE = ['lava', 'fire', 'soul_fire', 'sweet_berry_bush', 'wither_rose', 'cactus']
const HARMS_ON_TOP = ['magma_block', 'cactus', 'campfire', 'soul_campfire']

/** @typedef {{confirmed: boolean, outcome: string}} Result */

/** @type {unknown} */
let thrown
process.on('unhandledRejection', error => { thrown = error })

class Trip {
  /**
   * Builds the world, and puts a bot at the start. Make a Clock first.
   * @param {any} scenario
   */
  constructor ({ world, check }) {
    // prismarine-physics lets a body through walls at x = 2 and 32, so the trip starts at 100.
    this.shift = new Vec3(100, 64, 100).minus(new Vec3(check.from[0], check.from[1], check.from[2]).floored())
    const place = (/** @type {number[]} */ [x, y, z]) => new Vec3(x, y, z).plus(this.shift)
    this.server = new Server(check.inventory ?? {}, (check.latency ?? 0) * 1000)
    for (const fill of world.fill) this.server.fill(fill, place)
    this.end = place(check.to)
    this.depths = Math.min(place(check.from).y, this.end.y) - FALL_LIMIT
    this.isInvulnerable = check.invulnerable ?? false
    this.bot = join(this.server, place(check.from), { ...check.effects, jump_boost: check.jump_boost })
    thrown = undefined
  }

  /** The box is taken a little narrower than it is, so that a mere touch does not count. */
  harm () {
    const { server, bot: { entity: { position, onGround } } } = this
    const corners = [-0.25, 0.25].flatMap(x => [-0.25, 0.25].flatMap(z => [0.05, 0.9, 1.75].map(y => position.offset(x, y, z))))
    const inside = corners.map(corner => server.blockAt(corner).name)
    const under = server.blockAt(position.offset(0, -0.01, 0)).name
    return inside.find(name => HARMS_INSIDE.includes(name)) ??
      (onGround && HARMS_ON_TOP.includes(under) ? under : undefined)
  }

  /** What has gone wrong for good, if anything has. */
  mishap () {
    const harm = !this.isInvulnerable && this.harm()
    if (thrown) return `throws ${thrown}`
    if (harm) return `meets ${harm}`
    if (this.server.spilt) return `lets ${this.server.spilt} loose`
    return this.bot.entity.position.y < this.depths ? 'falls off' : undefined
  }

  /** @param {number} distance */
  isWithin (distance) {
    const { position, onGround, isInWater } = this.bot.entity
    const isHeld = onGround || isInWater || /ladder|vine/.test(this.server.blockAt(position).name)
    return isHeld && position.xzDistanceTo(this.end) < distance && Math.abs(position.y - this.end.y) < 0.7
  }

  where () {
    return String(this.bot.entity.position.minus(this.shift).toArray().map((/** @type {number} */ n) => n.toFixed(2)))
  }
}

/**
 * Repeats each file of the command line in each variant, and prints whether it fails in all of them.
 * @template T
 * @param {(scenario: any) => T[]} variantsOf
 * @param {(scenario: any, variant: T) => Promise<Result>} repeat
 */
async function confirmAll (variantsOf, repeat) {
  try {
    for (const file of process.argv.slice(2)) {
      const scenario = JSON.parse(fs.readFileSync(file, 'utf8'))
      const results = []
      for (const variant of variantsOf(scenario)) results.push(await repeat(scenario, variant))
      const failures = results.filter(result => result.confirmed)
      const verdict = failures.length === results.length ? 'confirmed' : failures.length > 0 ? 'sometimes' : 'NOT SO   '
      console.log(`${verdict} ${path.basename(file, '.json')}: ${(failures[0] ?? results[0]).outcome}`)
      if (verdict !== 'confirmed') process.exitCode = 1
    }
  } catch (error) {
    console.error(error)
    process.exitCode = 2
  }
}

module.exports = { Trip, confirmAll }
