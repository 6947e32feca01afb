// @miner-org/mineflayer-baritone behind Wayproof's protocol. It plans and steers; with the argument
// "planner" it only plans, and Wayproof's follower walks its routes. A number among the arguments is
// how many places a search may visit before it times out.
'use strict'

const { World } = require('../mineflayer/bot')
const { Vec3 } = require('vec3')
const { inventoryAfter } = require('../mineflayer/hands')
const { serve } = require('../mineflayer/serve')
const { coverage, createBaritone, goalAmong, limitSearches, pointsOf, prepare } = require('./library')
const { Pilot } = require('./pilot')
const { Timers } = require('./timers')

// What it would visit in its 30 seconds. With hands there is no end of places, and that takes too long.
const PLACES = 7500
const PLACES_WITH_HANDS = 1000

/** @typedef {Record<string, any>} Message */

/** @type {{steers: boolean, searchLimit?: number}} */
const options = { steers: true }
for (const word of process.argv.slice(2)) {
  if (word === 'planner') options.steers = false
  else if (/^[1-9]\d{0,6}$/.test(word)) options.searchLimit = Number(word)
  else {
    console.error(`"${word}" is neither "planner" nor a number of places`)
    process.exit(2)
  }
}

const world = new World()
/** @type {Pilot[]} by agent */
const pilots = []
/** @type {Message} */
let body = {}

/** @type {(question: Message) => Promise<Message>} */
async function plan ({ from: [x, y, z], to, distance, blocks_used: blocksUsed }) {
  const bot = createBaritone(world)
  bot.entity.position = new Vec3(x, y, z)
  prepare(bot, body, inventoryAfter(body.inventory, bot.ashfinder.config.disposableBlocks, blocksUsed))
  const goal = goalAmong(bot, [to], distance)
  if (!goal) return { found: false }
  const search = await new Timers().run(1, () => bot.ashfinder.generatePath(goal))
  return { found: search.status === 'found', points: pointsOf(bot, search), cost: search.cost }
}

/**
 * The library cannot be stopped in the middle of an action, so each goal gets a new bot.
 * @param {Message} question
 */
function pilotFor ({ agent, tick }) {
  if (tick === 0 || !pilots[agent]) pilots[agent] = new Pilot(world)
  return pilots[agent]
}

serve({
  hello: () => ({
    version: 1,
    name: 'mineflayer-baritone',
    worlds: ['blocks'],
    physics: 'prismarine',
    cells: true,
    headless: true,
    bodies: { can_dig: 'any', inventory: 'any', latency: 'any' },
    offers: ['routes', 'coverage', ...options.steers ? ['controls'] : []]
  }),
  world: () => {
    world.clear()
    pilots.length = 0
  },
  palette: ({ blocks }) => {
    for (const { name, state } of blocks) world.define(name, state)
  },
  blocks: ({ runs }) => {
    for (const [x, y, z, length, id] of runs) {
      for (let i = 0; i < length; i++) world.set(x + i, y, z, id)
    }
  },
  body: message => {
    body = message
    world.epoch++
    const hasHands = body.can_dig || Object.keys(body.inventory).length > 0
    limitSearches(options.searchLimit ?? (hasHands ? PLACES_WITH_HANDS : PLACES))
  },
  coverage,
  route: plan,
  controls: question => pilotFor(question).steer(question, body)
})
