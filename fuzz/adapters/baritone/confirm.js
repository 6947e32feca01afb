// Usage: node confirm.js FINDING.json...
// Repeats each finding's trip with the library on mineflayer's physics: no Wayproof, and on purpose
// none of the adapter's code. The library steers on a timer of its own, out of step with the game's
// ticks, so each trip is made with several timings. Exits 1 unless every trip is promised and then
// fails with all of them.
'use strict'

const fs = require('fs')
const path = require('path')
const { goals, loader } = require('@miner-org/mineflayer-baritone')
const { Vec3 } = require('vec3')
const { Clock, join } = require('./player')
const { Server } = require('./server')

const TICKS = 600
const COASTING_TICKS = 30
const FALL_LIMIT = 8
const HARMS_INSIDE = ['lava', 'fire', 'soul_fire', 'sweet_berry_bush', 'wither_rose', 'cactus']
const HARMS_ON_TOP = ['magma_block', 'cactus', 'campfire', 'soul_campfire']

// In milliseconds: how long after a tick the library starts, and how late its timer runs.
const TIMINGS = [{ phase: 0, lateness: 0 }, { phase: 13, lateness: 0 }, { phase: 27, lateness: 1 }, { phase: 44, lateness: 1 }]

/** @typedef {{confirmed: boolean, outcome: string}} Result */

/** @type {Error | undefined} */
let thrown
process.on('unhandledRejection', (/** @type {Error} */ error) => { thrown = error })

/**
 * The box is taken a little narrower than it is, so that a mere touch does not count.
 * @type {(server: Server, entity: {position: Vec3, onGround: boolean}) => string | undefined}
 */
function harmTo (server, { position, onGround }) {
  const corners = [-0.25, 0.25].flatMap(x => [-0.25, 0.25].flatMap(z => [0.05, 0.9, 1.75].map(y => position.offset(x, y, z))))
  const inside = corners.map(corner => server.blockAt(corner).name)
  const under = server.blockAt(position.offset(0, -0.01, 0)).name
  return inside.find(name => HARMS_INSIDE.includes(name)) ??
    (onGround && HARMS_ON_TOP.includes(under) ? under : undefined)
}

/** @type {(bot: any, server: Server, clock: Clock, end: Vec3, shift: Vec3) => Promise<Result>} */
async function watchTrip (bot, server, clock, end, shift) {
  const { entity, ashfinder } = bot
  const depths = Math.min(entity.position.y, end.y) - FALL_LIMIT
  let search = 'found'
  ashfinder.on('pathStarted', (/** @type {{status: string}} */ { status }) => { search = status })
  const cells = [Math.floor(end.y), Math.ceil(end.y)].map(y => new goals.GoalExact(new Vec3(end.x, y, end.z)))
  ashfinder.goto(new goals.GoalComposite(cells, 'any'))

  for (let tick = 0, coasted = 0; tick < TICKS && coasted < COASTING_TICKS; tick++) {
    await clock.pass(50)
    if (thrown) return { confirmed: true, outcome: `throws ${thrown}` }
    if (search !== 'found') return { confirmed: false, outcome: 'it promises no route' }
    const harm = harmTo(server, entity)
    if (harm) return { confirmed: true, outcome: `meets ${harm} at tick ${tick}` }
    if (server.spilt) return { confirmed: true, outcome: `lets ${server.spilt} loose at tick ${tick}` }
    if (entity.position.y < depths) return { confirmed: true, outcome: `falls off by tick ${tick}` }
    const isHeld = entity.onGround || entity.isInWater || /ladder|vine/.test(server.blockAt(entity.position).name)
    const nearEnough = ashfinder.stopped ? 1 : 0.5 // it ends a leap up to 0.8 from the block's centre
    const isThere = entity.position.xzDistanceTo(end) < nearEnough && Math.abs(entity.position.y - end.y) < 0.7
    if (isThere && isHeld) return { confirmed: false, outcome: `arrives at tick ${tick}` }
    if (ashfinder.stopped) coasted++
  }
  const where = entity.position.minus(shift).toArray().map((/** @type {number} */ n) => n.toFixed(2))
  return { confirmed: true, outcome: `is at ${where} ${ashfinder.stopped ? 'and says that it has arrived' : `after ${TICKS / 20} s`}` }
}

/** @type {(scenario: any, timing: typeof TIMINGS[0]) => Promise<Result>} */
async function repeat ({ world, check }, { phase, lateness }) {
  const { can_dig: canDig = false, inventory = {}, latency = 0, jump_boost: jumpBoost = 0 } = check
  // prismarine-physics lets a body through walls at x = 2 and 32, so the trip starts at 100.
  const shift = new Vec3(100, 64, 100).minus(new Vec3(check.from[0], check.from[1], check.from[2]).floored())
  const place = (/** @type {number[]} */ [x, y, z]) => new Vec3(x, y, z).plus(shift)
  const server = new Server(inventory, latency * 1000)
  for (const fill of world.fill) server.fill(fill, place)

  thrown = undefined
  const clock = new Clock(lateness)
  const bot = join(server, place(check.from), jumpBoost)
  await clock.pass(100 + phase) // until it feels the ground
  loader(bot, {})
  Object.assign(bot.ashfinder.config, { breakBlocks: canDig, placeBlocks: server.items.length > 0 })
  bot.emit('spawn')
  return watchTrip(bot, server, clock, place(check.to), shift)
}

async function main () {
  for (const file of process.argv.slice(2)) {
    const scenario = JSON.parse(fs.readFileSync(file, 'utf8'))
    const results = []
    for (const timing of TIMINGS) results.push(await repeat(scenario, timing))
    const failures = results.filter(result => result.confirmed)
    const verdict = failures.length === results.length ? 'confirmed' : failures.length > 0 ? 'sometimes' : 'NOT SO   '
    console.log(`${verdict} ${path.basename(file, '.json')}: ${(failures[0] ?? results[0]).outcome}`)
    if (verdict !== 'confirmed') process.exitCode = 1
  }
}

main().catch(error => {
  console.error(error)
  process.exitCode = 2
})
