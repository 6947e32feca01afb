// mineflayer-pathfinder at the keys of one agent.
'use strict'

const { setImmediate: promisesSettled } = require('timers/promises')
const { Vec3 } = require('vec3')
const { feel, keysOf, makeFor, nearestOf, ownMoveOf } = require('./body')
const { clock } = require('./bot')
const { Hands } = require('./hands')
const { createPathfinder, prepare, goalAmong, pointsOf } = require('./library')

const TICK_MILLISECONDS = 50
const SETTLING_TICKS = 30

/** @typedef {Record<string, any>} Message */

class Pilot {
  /** @param {import('./bot').World} world */
  constructor (world) {
    this.bot = createPathfinder(world)
    this.hands = new Hands(this.bot)
    /** @type {[object, object][]} each block that has changed since the last question, before and after */
    this.updates = []
    this.goalCells = ''
    this.ticks = 0 // that the library has had
    this.settledTicks = 0
    this.hasRoute = this.hasSetOff = false
  }

  /** @param {Message} question */
  takeGoal ({ tick, targets, distance }) {
    const goalCells = String(targets.flat().map(Math.floor))
    if (tick === 0) {
      Object.assign(this, { updates: [], hasRoute: false, hasSetOff: false })
      this.bot.entity.yaw = this.bot.entity.pitch = this.hands.sentYaw = 0
    }
    if (tick === 0 || goalCells !== this.goalCells) {
      this.bot.pathfinder.setGoal(goalAmong(targets, distance))
      Object.assign(this, { goalCells, settledTicks: 0 })
    }
  }

  /**
   * The library stops in the cell of its goal, and from there the body is brought to the target.
   * @param {Message} question
   */
  settle ({ targets }) {
    const [x, y, z] = targets[nearestOf(targets, this.bot.entity.position)]
    return ++this.settledTicks > SETTLING_TICKS ? { status: 'arrived' } : makeFor(this.bot, new Vec3(x, y, z))
  }

  /** Gives the library a tick, and returns the route that it has taken, if it has. */
  async tick () {
    const { bot } = this
    clock.milliseconds = this.ticks++ * TICK_MILLISECONDS
    for (const [before, after] of this.updates.splice(0)) bot.emit('blockUpdate', before, after)
    await promisesSettled()

    /** @type {{status: string, points: unknown[]} | undefined} */
    let route
    bot.once('path_update', (/** @type {any} */ { status, path }) => { route = { status, points: pointsOf(bot, path) } })
    bot.emit('physicsTick')
    bot.removeAllListeners('path_update')
    this.hands.turn()
    await promisesSettled()
    return route
  }

  /** @type {(question: Message, body: Message) => Promise<Message>} */
  async steer (question, body) {
    const { bot, hands } = this
    feel(bot, question)
    for (const answer of question.answers) hands.hear(answer)
    prepare(bot, body, hands.believedInventory(question.inventory))
    this.takeGoal(question)

    const route = await this.tick()
    const ownMove = ownMoveOf(bot, question)
    if (!bot.pathfinder.goal) return { ...this.settle(question), ...ownMove }

    // With no route the library goes as near as it can. Once it has set off, it is left to try.
    if (route) this.hasRoute = route.status !== 'noPath'
    this.hasSetOff ||= this.hasRoute
    const hasGivenUp = !this.hasRoute && (this.hasSetOff ? !bot.pathfinder.isMoving() : route)
    if (hasGivenUp && !question.partial) return { status: 'unreachable' }
    return { ...keysOf(bot), ...hands.press(), ...ownMove, points: route?.points }
  }
}

module.exports = { Pilot }
