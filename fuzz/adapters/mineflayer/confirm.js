// Usage: node confirm.js FINDING.json...
// Repeats each finding's trip with the library on mineflayer's own physics, digging and placing: no
// Wayproof, and none of the adapter's code. Here the library may stop and shift the bot, as it does
// on a server. When a click falls depends on how far the bot must turn, so one with an inventory starts
// out facing each of four ways. Exits 1 unless every trip is promised and then fails every time.
'use strict'

const { pathfinder, goals } = require('mineflayer-pathfinder')
const { Clock } = require('./apart/player')
const { Trip, confirmAll } = require('./apart/trip')

const IDLE_TICKS = 200 // with no new cell reached and no block changed; the library plans again every 70
const YAWS = [0, 1, 2, 3].map(quarters => quarters * Math.PI / 2)

/** @typedef {import('./apart/trip').Result} Result */

/** @type {(trip: Trip, clock: Clock) => Promise<Result>} */
async function watch (trip, clock) {
  const { bot, end } = trip
  /** @type {string[]} */
  const searches = []
  const visited = new Set()
  let idle = 0
  bot.on('path_update', (/** @type {{status: string}} */ { status }) => searches.push(status))
  trip.server.on('change', () => { idle = 0 })
  const levels = [Math.floor(end.y), Math.ceil(end.y)]
  bot.pathfinder.setGoal(new goals.GoalCompositeAny(levels.map(y => new goals.GoalBlock(end.x, y, end.z))))

  for (let tick = 0; idle++ < IDLE_TICKS || bot.targetDigBlock; tick++) {
    await clock.pass(50)
    if (visited.size < visited.add(String(bot.entity.position.floored())).size) idle = 0
    if (searches[0] !== 'success') return { confirmed: false, outcome: 'it promises no route' }
    const mishap = trip.mishap()
    if (mishap) return { confirmed: true, outcome: `${mishap} at tick ${tick}` }
    if (trip.isWithin(0.75)) return { confirmed: false, outcome: `arrives at tick ${tick}` }
  }
  const belief = !bot.pathfinder.goal
    ? 'and says that it has arrived'
    : `after ${searches.length} searches${searches.at(-1) === 'noPath' ? ', with no route left' : ''}`
  return { confirmed: true, outcome: `is at ${trip.where()} ${belief}` }
}

confirmAll(({ check }) => check.inventory ? YAWS : [0], async (scenario, yaw) => {
  const clock = new Clock(0)
  const trip = new Trip(scenario)
  await trip.bot.look(yaw, 0, true)
  await clock.pass(100) // until it feels the ground
  pathfinder(trip.bot)
  trip.bot.pathfinder.movements.canDig = scenario.check.can_dig ?? false
  return watch(trip, clock)
})
