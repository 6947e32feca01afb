// Usage: node confirm.js FINDING.json...
// Repeats each finding's trip with the library on mineflayer's physics: no Wayproof, and on purpose
// none of the adapter's code. The library steers on a timer of its own, out of step with the game's
// ticks, so each trip is made with several timings. Exits 1 unless every trip is promised and then
// fails with all of them.
'use strict'

const { goals, loader } = require('@miner-org/mineflayer-baritone')
const { Vec3 } = require('vec3')
const { Clock } = require('../mineflayer/apart/player')
const { Trip, confirmAll } = require('../mineflayer/apart/trip')

const TICKS = 600
const COASTING_TICKS = 30

// In milliseconds: how long after a tick the library starts, and how late its timer runs.
const TIMINGS = [{ phase: 0, lateness: 0 }, { phase: 13, lateness: 0 }, { phase: 27, lateness: 1 }, { phase: 44, lateness: 1 }]

/** @typedef {import('../mineflayer/apart/trip').Result} Result */

/** @type {(trip: Trip, clock: Clock) => Promise<Result>} */
async function watch (trip, clock) {
  const { bot: { ashfinder }, end } = trip
  let search = 'found'
  ashfinder.on('pathStarted', (/** @type {{status: string}} */ { status }) => { search = status })
  const levels = [Math.floor(end.y), Math.ceil(end.y)].filter(y => Math.abs(y - end.y) <= 0.5)
  const cells = levels.map(y => new goals.GoalExact(new Vec3(end.x, y, end.z)))
  ashfinder.goto(new goals.GoalComposite(cells, 'any'))

  for (let tick = 0, coasted = 0; tick < TICKS && coasted < COASTING_TICKS; tick++) {
    await clock.pass(50)
    if (search !== 'found') return { confirmed: false, outcome: 'it promises no route' }
    const mishap = trip.mishap()
    if (mishap) return { confirmed: true, outcome: `${mishap} at tick ${tick}` }
    const nearEnough = ashfinder.stopped ? 1 : 0.5 // it ends a leap up to 0.8 from the block's centre
    if (trip.isWithin(nearEnough)) return { confirmed: false, outcome: `arrives at tick ${tick}` }
    if (ashfinder.stopped) coasted++
  }
  return { confirmed: true, outcome: `is at ${trip.where()} ${ashfinder.stopped ? 'and says that it has arrived' : `after ${TICKS / 20} s`}` }
}

confirmAll(() => TIMINGS, async (scenario, { phase, lateness }) => {
  const clock = new Clock(lateness)
  const trip = new Trip(scenario)
  const { bot, server } = trip
  const start = bot.entity.position.clone()
  await clock.pass(100 + phase) // until it feels the ground
  if (!bot.entity.onGround) Object.assign(bot.entity, { position: start, velocity: new Vec3(0, 0, 0) })
  loader(bot, {})
  Object.assign(bot.ashfinder.config, { breakBlocks: scenario.check.can_dig ?? false, placeBlocks: server.items.length > 0 })
  bot.emit('spawn')
  return watch(trip, clock)
})
