// Puts a library through each finding that the command line names, and says which it bears out.
'use strict'

const fs = require('fs')
const path = require('path')
const { Vec3 } = require('vec3')
const { canReach } = require('./search')

const IDLE_TICKS = 300 // with no new cell reached and no block changed: time for several of its own retries
const COASTING_TICKS = 30
const ELSEWHERE = new Vec3(96, 0, 96)

/** @typedef {import('./trip').Trip} Trip */
/** @typedef {import('./trip').Goal} Goal */
/** @typedef {{confirmed: boolean, outcome: string}} Result */

/**
 * A library, at the keys of a trip's bot.
 * @typedef {object} Driver
 * @property {Trip} trip
 * @property {import('./player').Clock} clock
 * @property {(ends: Vec3[], distance: number) => void} go it is called again whenever the ends have moved
 * @property {boolean[]} searches whether each found a route
 * @property {() => boolean} hasLetGo
 * @property {number} slack how much further from the goal than was asked it may come to rest
 */

/** @type {(driver: Driver, goal: Goal, isMissed: boolean) => Promise<Result>} */
async function pursue (driver, { ends, distance, wait }, isMissed) {
  const { trip, clock, searches } = driver
  const visited = new Set()
  let [idle, coasted, cells] = [0, 0, '']
  searches.length = 0
  trip.server.on('change', () => { idle = 0 })
  for (let tick = 0; wait === undefined ? idle++ < IDLE_TICKS || trip.bot.targetDigBlock : tick < wait * 20; tick++) {
    if (cells !== (cells = String(ends().map(end => end.floored())))) driver.go(ends(), distance)
    await clock.pass(50)
    if (isMissed && searches.length > 0) return bearOutMiss(trip, searches[0], ends()[0], distance)
    if (searches[0] === false && trip.events.length === 0) return { confirmed: false, outcome: 'it promises no route' }

    const mishap = trip.tick()
    if (mishap) return { confirmed: true, outcome: `${mishap} at tick ${tick}` }
    if (trip.isWithin(ends(), distance, coasted === COASTING_TICKS ? driver.slack : 0)) return { confirmed: false, outcome: `arrives at tick ${tick}` }
    if (visited.size < visited.add(String(trip.bot.entity.position.floored())).size) idle = 0
    coasted = wait === undefined && driver.hasLetGo() ? coasted + 1 : 0
    if (coasted > COASTING_TICKS && trip.events.every(({ isDone, enters }) => isDone || enters)) break
  }
  if (wait !== undefined) return { confirmed: false, outcome: 'waits' }
  if (!searches.includes(true)) return { confirmed: false, outcome: 'it promises no route' }
  const belief = searches.at(-1) === false ? 'with no route left' : driver.hasLetGo() ? 'and says that it has arrived' : `after ${searches.length} searches`
  return { confirmed: true, outcome: `is at ${trip.where()} ${belief}` }
}

/** @type {(trip: Trip, hasRoute: boolean, end: Vec3, distance: number) => Result} */
function bearOutMiss (trip, hasRoute, end, distance) {
  if (hasRoute) return { confirmed: false, outcome: 'it has a route' }
  trip.putAtStart()
  const confirmed = canReach(trip, end, distance)
  return { confirmed, outcome: `it has no route, and ${confirmed ? 'keys take the bot there' : 'no keys were found for one'}` }
}

/** @type {(driver: Driver, kind: string) => Promise<Result>} */
async function watch (driver, kind) {
  let result = { confirmed: false, outcome: 'it has no goal' }
  for (const goal of driver.trip.goals) {
    result = await pursue(driver, goal, kind === 'missed')
    if (result.confirmed) break
  }
  return result
}

/**
 * Repeats each file in each variant, and prints whether it fails in all of them.
 * @template T
 * @param {(scenario: any) => T[]} variantsOf
 * @param {(scenario: any, shift: Vec3, variant: T) => Promise<Driver>} setUp
 */
async function confirmAll (variantsOf, setUp) {
  try {
    for (const file of process.argv.slice(2)) {
      const scenario = { check: { kind: 'stranded' }, ...JSON.parse(fs.readFileSync(file, 'utf8')) }
      const { kind } = scenario.check
      const results = []
      for (const variant of variantsOf(scenario).slice(0, kind === 'missed' ? 1 : undefined)) {
        const driver = await setUp(scenario, new Vec3(0, 0, 0), variant)
        const result = await watch(driver, kind)
        // By rounding, prismarine-physics slips into walls at x = 2 and 32. That would fail any trip.
        results.push(driver.trip.server.hasSlipped ? await watch(await setUp(scenario, ELSEWHERE, variant), kind) : result)
      }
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

module.exports = { confirmAll }
