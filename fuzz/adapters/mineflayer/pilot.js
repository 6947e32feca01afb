// mineflayer-pathfinder at the keys of one agent.
'use strict'

const { setImmediate: promisesSettled } = require('timers/promises')
const { Vec3 } = require('vec3')
const { feel, makeFor } = require('./body')
const { clock } = require('./bot')
const { Hands } = require('./hands')
const { createPathfinder, prepare, goalAmong, nearestOf, pointsOf } = require('./library')

const TICK_MILLISECONDS = 50
const SETTLING_TICKS = 30
const CATCHING_UP_TICKS = 12
const AT_REST = { distance: 0.05, speed: 0.02 }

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
    /** @type {{at: Vec3, ticks: number} | undefined} where the library has put the bot, and the body is not yet */
    this.shift = undefined
  }

  /** @param {Message} question */
  takeGoal ({ tick, targets, distance }) {
    const goalCells = String(targets.flat().map(Math.floor))
    if (tick === 0) {
      Object.assign(this, { updates: [], shift: undefined })
      this.bot.entity.yaw = this.bot.entity.pitch = this.hands.sentYaw = 0
    }
    if (tick === 0 || goalCells !== this.goalCells) {
      this.bot.pathfinder.setGoal(goalAmong(targets, distance))
      Object.assign(this, { goalCells, settledTicks: 0 })
    }
  }

  /**
   * Before it digs or builds, the library stops the bot dead and shifts it to its cell's centre, which
   * no keys can do. So time stands still for the library while keys bring the body there.
   */
  isCatchingUp () {
    const { shift, bot: { entity: { position, velocity } } } = this
    const isThere = !shift || (position.xzDistanceTo(shift.at) < AT_REST.distance && Math.hypot(velocity.x, velocity.z) < AT_REST.speed)
    if (isThere || ++shift.ticks > CATCHING_UP_TICKS) this.shift = undefined
    return this.shift !== undefined
  }

  /**
   * It does the same at its goal, and there the body is brought to the target itself.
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
    const { position, velocity } = bot.entity
    const felt = { position: position.clone(), velocity: velocity.clone() }
    bot.emit('physicsTick')
    bot.removeAllListeners('path_update')
    this.hands.turn()
    await promisesSettled()

    if (!position.equals(felt.position) || !velocity.equals(felt.velocity)) this.shift = { at: position, ticks: 0 }
    Object.assign(bot.entity, felt)
    return route
  }

  /** @type {(question: Message, body: Message) => Promise<Message>} */
  async steer (question, body) {
    const { bot, hands } = this
    feel(bot, question)
    prepare(bot, body, question.inventory)
    this.takeGoal(question)
    for (const answer of question.answers) hands.hear(answer)

    const route = this.shift ? undefined : await this.tick()
    if (!bot.pathfinder.goal) return this.settle(question)
    if (route?.status === 'noPath' && !question.partial) return { status: 'unreachable' }
    if (this.shift && this.isCatchingUp()) return { ...makeFor(bot, this.shift.at), points: route?.points }

    const heading = [-Math.sin(bot.entity.yaw), -Math.cos(bot.entity.yaw)]
    return { ...bot.controlState, ...hands.press(), heading, points: route?.points }
  }
}

module.exports = { Pilot }
