// mineflayer-pathfinder behind Wayproof's protocol. It plans and steers; with the argument
// "planner" it only plans, and Wayproof's follower walks its routes.
'use strict'

const { World } = require('./bot')
const { Vec3 } = require('vec3')
const { nearestOf } = require('./body')
const { inventoryAfter } = require('./hands')
const { coverage, createPathfinder, prepare, goalAmong, pointsOf } = require('./library')
const { Pilot } = require('./pilot')
const { serve } = require('./serve')

const BUILDING_BLOCKS = ['dirt', 'cobblestone'] // all that the library builds with

/** @typedef {[number, number, number]} Point */
/** @typedef {Record<string, any>} Message */

const world = new World()
const planner = createPathfinder(world)
/** @type {Pilot[]} by agent */
const pilots = []
/** @type {Message} */
let body = {}

/** @type {(question: Message, targets: Point[]) => Message} */
function plan (question, targets) {
  Object.assign(planner.entity, { position: new Vec3(...(/** @type {Point} */ (question.from))), onGround: true })
  prepare(planner, body, inventoryAfter(body.inventory, BUILDING_BLOCKS, question.blocks_used))
  const goal = goalAmong(targets, question.distance)
  const { status, path, cost } = planner.pathfinder.getPathTo(planner.pathfinder.movements, goal)
  const answer = { found: status === 'success', points: pointsOf(planner, path), cost }
  if (question.type === 'route') return answer
  return { ...answer, target: nearestOf(targets, path.at(-1) ?? planner.entity.position) }
}

/**
 * The library cannot be told to forget a dig or a place, so a goal after one gets a new bot.
 * @param {Message} question
 */
function pilotFor ({ agent, tick }) {
  if (!pilots[agent] || (tick === 0 && pilots[agent].hands.haveActed)) pilots[agent] = new Pilot(world)
  return pilots[agent]
}

/** @type {(x: number, y: number, z: number, id: number) => void} */
function setBlock (x, y, z, id) {
  const at = new Vec3(x, y, z)
  const watching = pilots.filter(pilot => pilot.bot.pathfinder.goal)
  const before = watching.length > 0 && world.getBlock(at)
  world.set(x, y, z, id)
  if (!before) return
  const after = world.getBlock(at)
  if (after.type !== before.type) watching.forEach(pilot => pilot.updates.push([before, after]))
}

/** @type {import('./serve').Handlers} */
const handlers = {
  hello: () => ({
    version: 1,
    name: 'mineflayer-pathfinder',
    worlds: ['blocks'],
    physics: 'prismarine',
    cells: true,
    headless: true,
    bodies: { can_dig: 'any', inventory: 'any', latency: 'any' },
    offers: ['routes', 'nearest', 'coverage', ...process.argv.includes('planner') ? [] : ['controls']]
  }),
  world: () => {
    world.clear()
    pilots.forEach(pilot => {
      pilot.goalCells = ''
      pilot.bot.pathfinder.setGoal(null)
    })
  },
  palette: ({ blocks }) => {
    for (const { name, state } of blocks) world.define(name, state)
  },
  blocks: ({ runs }) => {
    for (const [x, y, z, length, id] of runs) {
      for (let i = 0; i < length; i++) setBlock(x + i, y, z, id)
    }
  },
  body: message => {
    body = message
    world.epoch++
  },
  coverage,
  route: question => plan(question, [question.to]),
  nearest: question => plan(question, question.targets),
  controls: question => pilotFor(question).steer(question, body)
}

serve(handlers)
