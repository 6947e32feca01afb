// The peers' side of `make bench`: node bench.js queries|physics COURSE
// It prints the processor time of the work, and then the answers.
'use strict'

const fs = require('fs')
const { goals, pathfinder } = require('mineflayer-pathfinder')
const { Physics, PlayerState } = require('prismarine-physics')
const { Vec3 } = require('vec3')
const { World, createBareBot, registry } = require('./bot')

/** @typedef {[number, number, number]} Point */
/** @typedef {{yaw: number, forward: boolean, sprint: boolean, jump: boolean}} Leg */
/** @typedef {{from: Point, to: Point, drill: Leg[]}} Trip */
/**
 * @typedef {object} Course
 * @property {[string, string][]} palette
 * @property {{origin: Point, runs: number[]}[]} sections each run is a length and then an id
 * @property {Trip[]} trips
 * @property {number} legTicks
 * @property {number} repeats of the drills
 */

const WARM_UP_TRIPS = 12
const STANDING_FALL = -0.08 * Math.fround(0.98)

const [work, path] = process.argv.slice(2)
/** @type {Course} */
const course = JSON.parse(fs.readFileSync(path, 'utf8'))

const world = new World()
for (const [name, state] of course.palette) world.define(name, state)
for (const { origin: [x, y, z], runs } of course.sections) {
  for (let run = 0, cell = 0; run < runs.length; run += 2) {
    for (const end = cell + runs[run]; cell < end; cell++) {
      world.set(x + (cell & 15), y + (cell >> 8), z + (cell >> 4 & 15), runs[run + 1])
    }
  }
}
const bot = createBareBot(world)
pathfinder(bot)
bot.pathfinder.movements.canDig = false
bot.entity.onGround = true

// Wayproof has the library's rules for game version 1.20. For later ones, soul sand does not slow.
const physics = Physics({ ...registry, version: { majorVersion: '1.20' } }, world)
bot.pathfinder.movements.allowEntityDetection = false

/**
 * Feet on part of a block are counted in the cell above it. The route is left unsmoothed, as ours is.
 * @param {Trip} trip
 */
function plan ({ from, to: [x, y, z] }) {
  const goal = new goals.GoalBlock(x, Math.ceil(y), z)
  const search = bot.pathfinder.getPathFromTo(bot.pathfinder.movements, new Vec3(...from), goal, { optimizePath: false })
  return [Number(search.next().value.result.status === 'success')]
}

/** @param {Trip} trip */
function walk ({ from, drill }) {
  Object.assign(bot.entity, { position: new Vec3(...from), velocity: new Vec3(0, STANDING_FALL, 0) })
  /** @type {any} */
  const state = new PlayerState(bot, bot.controlState)
  for (const { yaw, forward, sprint, jump } of drill) {
    state.yaw = yaw
    Object.assign(state.control, { forward, sprint, jump })
    for (let tick = 0; tick < course.legTicks; tick++) physics.simulatePlayer(state, world)
  }
  return state.pos.toArray()
}

const [answer, repeats] = work === 'physics' ? [walk, course.repeats] : [plan, 1]

// The compiler's warming up is not counted.
for (let i = 0; i < repeats; i++) course.trips.slice(0, WARM_UP_TRIPS).forEach(answer)

const before = process.cpuUsage()
/** @type {number[]} */
let answers = []
for (let i = 0; i < repeats; i++) answers = course.trips.flatMap(answer)
const { user, system } = process.cpuUsage(before)
console.log((user + system) / 1e6, answers.join(' '))
