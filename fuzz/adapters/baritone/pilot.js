// mineflayer-baritone at the keys of one agent, for one goal.
'use strict'

const { Vec3 } = require('vec3')
const { feel, keysOf, makeFor, nearestOf } = require('../mineflayer/body')
const { Hands } = require('../mineflayer/hands')
const { THINK_MILLISECONDS, createBaritone, goalAmong, pointsOf, prepare } = require('./library')
const { Timers } = require('./timers')

const TICK_MILLISECONDS = 50
const SETTLING_TICKS = 30
const EYE_HEIGHT = 1.62

/** @typedef {Record<string, any>} Message */
/** @typedef {import('./library').Search} Search */

/**
 * Adds what this library needs of mineflayer, and mineflayer-pathfinder does not.
 * @type {(bot: any, hands: Hands) => void}
 */
function complete (bot, hands) {
  bot.entity.eyeHeight = EYE_HEIGHT
  bot.swingArm = () => {}

  bot.setMaxListeners(0)
  bot.waitForTicks = async (/** @type {number} */ ticks) => {
    while (ticks-- > 0) await new Promise(resolve => bot.once('physicsTick', resolve))
  }

  // To place, it sends its own packet, a click on the empty cell. It may send several for one block,
  // and may have a tool in its hand.
  const write = (/** @type {string} */ name, /** @type {{location: Vec3}} */ { location }) => {
    if (name !== 'block_place') throw new Error(`the adapter does not know the packet ${name}`)
    const isQueued = hands.requests.some(({ isSent, at }) => !isSent && String(at) === String(location.toArray()))
    const holdsBlock = bot.heldItem.name in bot.registry.blocksByName
    if (holdsBlock && !isQueued) hands.request('place', location, bot.heldItem.name).catch(() => {})
  }
  bot._client = { write }
}

class Pilot {
  /** @param {import('../mineflayer/bot').World} world */
  constructor (world) {
    this.bot = createBaritone(world)
    this.hands = new Hands(this.bot)
    this.timers = new Timers()
    complete(this.bot, this.hands)
    this.goalCells = ''
    this.settledTicks = 0
    this.hasRoute = this.hasSetOff = false
    /** @type {Search[]} those that have ended since the last question */
    this.searches = []
    this.watchSearches()
  }

  /**
   * No event tells of a search but the first for a goal. Searches take no simulated time, except for
   * a later one that times out: the library would make those over and over.
   */
  watchSearches () {
    const { ashfinder } = this.bot
    const generatePath = ashfinder.generatePath.bind(ashfinder)
    const searchedFor = new WeakSet()
    ashfinder.generatePath = async (/** @type {object} */ goal, /** @type {object} */ options) => {
      const search = await generatePath(goal, options)
      if (search.status === 'partial' && searchedFor.has(goal)) {
        await new Promise(resolve => setTimeout(resolve, THINK_MILLISECONDS))
      }
      searchedFor.add(goal)
      this.searches.push(search)
      return search
    }
  }

  /**
   * As its own `followEntity` does, it finishes one trip before it sets off for a target that has moved.
   * @param {Message} question
   */
  takeGoal ({ targets, distance }) {
    const { bot } = this
    if (this.goalCells === '') bot.emit('spawn') // which starts its timer
    const goalCells = String(targets.flat().map(Math.floor))
    if (goalCells === this.goalCells || !bot.ashfinder.stopped) return
    const goal = goalAmong(bot, targets, distance)
    if (goal) bot.ashfinder.goto(goal)
    else this.searches.push({ status: 'no path', path: [] })
    Object.assign(this, { goalCells, settledTicks: 0 })
  }

  /**
   * The library lets go up to 0.8 from its cell's centre, and up to 1 below it. From there the body is
   * brought to the target.
   * @param {Message} question
   */
  settle ({ targets, climbing, wet }) {
    if (++this.settledTicks > SETTLING_TICKS) return { status: 'arrived' }
    const { position } = this.bot.entity
    const [x, y, z] = targets[nearestOf(targets, position)]
    return { ...makeFor(this.bot, new Vec3(x, y, z)), jump: (climbing || wet) && position.y < y }
  }

  /** @type {(question: Message, body: Message) => Promise<Message>} */
  async steer (question, body) {
    const { bot, hands } = this
    feel(bot, question)
    await this.timers.run(TICK_MILLISECONDS, () => {
      for (const answer of question.answers) hands.hear(answer)
      prepare(bot, body, hands.believedInventory(question.inventory))
      bot.emit('physicsTick')
      hands.turn()
      this.takeGoal(question)
    })

    // With no route the library goes as near as it can. Once it has set off, it is left to try.
    const search = this.searches.splice(0).at(-1)
    if (search) this.hasRoute = search.status === 'found'
    this.hasSetOff ||= this.hasRoute
    const hasGivenUp = !this.hasRoute && (this.hasSetOff ? bot.ashfinder.stopped : search)
    if (hasGivenUp && !question.partial) return { status: 'unreachable' }
    if (bot.ashfinder.stopped) return this.settle(question)
    return { ...keysOf(bot), ...hands.press(), points: search && pointsOf(bot, search) }
  }
}

module.exports = { Pilot }
