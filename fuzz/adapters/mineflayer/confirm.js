// Usage: node confirm.js FINDING.json...
// Repeats each finding's trip with mineflayer-pathfinder on prismarine-physics and nothing else: no
// Wayproof, and on purpose none of the adapter's code. Here the library has whole Blocks, and may stop
// and shift the bot as it does on a server. Exits 1 unless every trip is promised and then fails.
'use strict'

const { EventEmitter } = require('events')
const fs = require('fs')
const path = require('path')
const { performance } = require('perf_hooks')
const { pathfinder, goals } = require('mineflayer-pathfinder')
const { Physics, PlayerState } = require('prismarine-physics')
const { Vec3 } = require('vec3')

const VERSION = '26.1'
const registry = require('prismarine-registry')(VERSION)
const Block = require('prismarine-block')(registry)

const TICKS = 160 // the library plans again every 70
const FALL_LIMIT = 8
const HARMS_INSIDE = ['lava', 'fire', 'soul_fire', 'sweet_berry_bush', 'wither_rose', 'cactus']
const HARMS_ON_TOP = ['magma_block', 'cactus', 'campfire', 'soul_campfire']

/** @typedef {{at?: number[], from?: number[], to?: number[], block: string}} Fill */
/** @typedef {{getBlock: (at: Vec3) => import('prismarine-block').Block}} World */

/** @param {string} text as in "oak_stairs[facing=east]" */
function stateOf (text) {
  const [name, ...pairs] = text.split(/[[,\]]/).filter(Boolean)
  const defaults = Block.fromStateId(registry.blocksByName[name].defaultState, 0).getProperties()
  const given = Object.fromEntries(pairs.map(pair => pair.split('=')))
  const all = Object.entries({ ...defaults, ...given }).map(([key, value]) => [key, String(value)])
  return Block.fromProperties(name, Object.fromEntries(all), 0).stateId
}

/** @type {(cell: Vec3) => number} */
const keyOf = ({ x, y, z }) => (y * 1024 + z) * 1024 + x

/** @type {(fills: Fill[], place: (point: number[]) => Vec3) => World} */
function build (fills, place) {
  const states = new Map()
  for (const fill of fills) {
    const [a, b] = [place(fill.at ?? fill.from ?? []), place(fill.at ?? fill.to ?? [])]
    const [low, high] = [a.min(b), a.max(b)]
    for (let x = low.x; x <= high.x; x++) {
      for (let y = low.y; y <= high.y; y++) {
        for (let z = low.z; z <= high.z; z++) states.set(keyOf(new Vec3(x, y, z)), stateOf(fill.block))
      }
    }
  }
  const made = new Map()
  const getBlock = (/** @type {Vec3} */ at) => {
    const position = at.floored()
    const key = keyOf(position)
    if (!made.has(key)) made.set(key, Object.assign(Block.fromStateId(states.get(key) ?? 0, 0), { position }))
    return made.get(key)
  }
  return { getBlock }
}

/** @type {(world: World, position: Vec3, jumpBoost: number) => any} */
function spawn (world, position, jumpBoost) {
  const effects = jumpBoost ? { [registry.effectsByName.JumpBoost.id]: { amplifier: jumpBoost - 1 } } : {}
  const released = { forward: false, back: false, left: false, right: false, jump: false, sprint: false, sneak: false }
  /** @type {any} */
  const bot = Object.assign(new EventEmitter(), {
    version: VERSION,
    registry,
    game: { minY: position.y - 2 * FALL_LIMIT },
    entities: {},
    inventory: { items: () => [], slots: [] },
    entity: { position, velocity: new Vec3(0, 0, 0), yaw: 0, pitch: 0, onGround: true, effects },
    jumpTicks: 0,
    controlState: { ...released },
    physics: Physics(registry, world),
    blockAt: world.getBlock,
    look: (/** @type {number} */ yaw) => { bot.entity.yaw = yaw },
    setControlState: (/** @type {string} */ key, /** @type {boolean} */ down) => { bot.controlState[key] = down },
    clearControlStates: () => Object.assign(bot.controlState, released)
  })
  pathfinder(bot)
  bot.pathfinder.movements.canDig = false
  return bot
}

/**
 * The box is taken a little narrower than it is, so that a mere touch does not count.
 * @type {(world: World, entity: {position: Vec3, onGround: boolean}) => string | undefined}
 */
function harmTo (world, { position, onGround }) {
  const corners = [-0.25, 0.25].flatMap(x => [-0.25, 0.25].flatMap(z => [0.05, 0.9, 1.75].map(y => position.offset(x, y, z))))
  const inside = corners.map(corner => world.getBlock(corner).name)
  const under = world.getBlock(position.offset(0, -0.01, 0)).name
  return inside.find(name => HARMS_INSIDE.includes(name)) ??
    (onGround && HARMS_ON_TOP.includes(under) ? under : undefined)
}

/** @type {(file: string) => {confirmed: boolean, outcome: string}} */
function repeat (file) {
  const { world: { fill }, check } = JSON.parse(fs.readFileSync(file, 'utf8'))
  // prismarine-physics lets a body through walls at x = 2 and 32, so the trip starts at 100.
  const shift = new Vec3(100, 64, 100).minus(new Vec3(check.from[0], check.from[1], check.from[2]).floored())
  const place = (/** @type {number[]} */ [x, y, z]) => new Vec3(x, y, z).plus(shift)
  const world = build(fill, place)
  const [start, end] = [place(check.from), place(check.to)]
  const bot = spawn(world, start, check.jump_boost ?? 0)
  const step = () => bot.physics.simulatePlayer(new PlayerState(bot, bot.controlState), world).apply(bot)
  const where = () => bot.entity.position.minus(shift).toArray().map((/** @type {number} */ n) => n.toFixed(2))

  for (let tick = 0; tick < 2; tick++) step() // until it feels the ground
  /** @type {string[]} */
  const searches = []
  bot.on('path_update', (/** @type {{status: string}} */ { status }) => searches.push(status))
  const levels = [Math.floor(end.y), Math.ceil(end.y)]
  bot.pathfinder.setGoal(new goals.GoalCompositeAny(levels.map(y => new goals.GoalBlock(end.x, y, end.z))))
  for (let tick = 0; tick < TICKS; tick++) {
    performance.now = () => tick * 50
    step()
    bot.emit('physicsTick')
    const { position, onGround } = bot.entity
    if (searches[0] !== 'success') return { confirmed: false, outcome: 'it promises no route' }
    const harm = harmTo(world, bot.entity)
    if (harm) return { confirmed: true, outcome: `meets ${harm} at tick ${tick}` }
    if (position.y < Math.min(start.y, end.y) - FALL_LIMIT) return { confirmed: true, outcome: `falls off by tick ${tick}` }
    const isThere = position.xzDistanceTo(end) < 0.75 && Math.abs(position.y - end.y) < 0.5
    if (isThere && onGround) return { confirmed: false, outcome: `arrives at tick ${tick}` }
  }
  const belief = bot.pathfinder.goal ? `after ${searches.length} searches` : 'and says that it has arrived'
  return { confirmed: true, outcome: `is at ${where()} after ${TICKS / 20} s, ${belief}` }
}

for (const file of process.argv.slice(2)) {
  const { confirmed, outcome } = repeat(file)
  console.log(`${confirmed ? 'confirmed' : 'NOT SO   '} ${path.basename(file, '.json')}: ${outcome}`)
  if (!confirmed) process.exitCode = 1
}
