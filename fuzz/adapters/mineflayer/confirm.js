// Usage: node confirm.js FINDING.json...
// Repeats each finding's trip with the library on mineflayer's own physics, digging and placing: no
// Wayproof, and none of the adapter's code. When a click falls depends on how far the bot must turn, so
// one with an inventory starts out facing each of four ways. Exits 1 unless each is borne out every time.
'use strict'

const { pathfinder, goals } = require('mineflayer-pathfinder')
const { confirmAll } = require('./apart/confirm')
const { Clock } = require('./apart/player')
const { Trip } = require('./apart/trip')

const YAWS = [0, 1, 2, 3].map(quarters => quarters * Math.PI / 2)

/** @type {(end: import('vec3').Vec3, distance: number) => goals.Goal[]} */
const goalsAt = ({ x, y, z }, distance) => [Math.floor(y), Math.ceil(y)]
  .map(level => distance > 1 ? new goals.GoalNear(x, level, z, distance - 1) : new goals.GoalBlock(x, level, z))

confirmAll(({ check, agents }) => check.inventory ?? agents?.[0].inventory ? YAWS : [0], async (scenario, shift, yaw) => {
  const clock = new Clock(0)
  const trip = new Trip(scenario, shift)
  const { bot } = trip
  await bot.look(yaw, 0, true)
  await trip.settle(clock, 0)
  pathfinder(bot)
  bot.pathfinder.movements.canDig = trip.player.can_dig ?? false
  /** @type {boolean[]} */
  const searches = []
  bot.on('path_update', (/** @type {{status: string}} */ { status }) => searches.push(status === 'success'))
  return {
    trip,
    clock,
    searches,
    slack: 0.25,
    go: (ends, distance) => bot.pathfinder.setGoal(new goals.GoalCompositeAny(ends.flatMap(end => goalsAt(end, distance)))),
    hasLetGo: () => !bot.pathfinder.goal
  }
})
