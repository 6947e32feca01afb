// As much of a mineflayer bot as mineflayer-pathfinder needs, with no server behind it.
'use strict'

const { EventEmitter } = require('events')
const { performance } = require('perf_hooks')
const { pathfinder } = require('mineflayer-pathfinder')
const { Physics } = require('prismarine-physics')
const { Vec3 } = require('vec3')

const VERSION = '26.1' // of the game, as in Wayproof's table of blocks
const registry = require('prismarine-registry')(VERSION)
const Block = require('prismarine-block')(registry)

/** @typedef {import('prismarine-block').Block} BlockState */

// The library's timeouts read this clock. It stands still within a tick, so a search never ends
// early, and the same question gets the same answer on any machine.
const clock = { milliseconds: 0 }
performance.now = () => clock.milliseconds

/** The fields that the library and the physics read. A whole Block is ten times slower to make. */
class PlacedBlock {
  /**
   * @param {BlockState} state
   * @param {Vec3} position
   */
  constructor (state, position) {
    this.position = position
    this.type = state.type
    this.name = state.name
    this.shapes = state.shapes
    this.boundingBox = state.boundingBox
    this.metadata = state.metadata
    this.isWaterlogged = state.isWaterlogged
    this._properties = state.getProperties()
    this.state = state
  }

  getProperties () {
    return this._properties
  }

  /** @param {Parameters<BlockState['digTime']>} conditions */
  digTime (...conditions) {
    return this.state.digTime(...conditions)
  }
}

class World {
  constructor () {
    /** @type {BlockState[]} */
    this.palette = []
    /** @type {Map<number, Uint16Array>} */
    this.sections = new Map()
    this.lowest = Infinity
  }

  clear () {
    this.palette = []
    this.sections.clear()
    this.lowest = Infinity
  }

  /**
   * Gives the next id to a block. The first must be air.
   * @param {string} name
   * @param {string} state as in "facing=east,half=top"
   */
  define (name, state) {
    const pairs = state ? state.split(',').map(pair => pair.split('=')) : []
    const block = name === 'ungenerated' // what lies beyond a region's finished chunks
      ? Block.fromProperties('bedrock', {}, 0)
      : Block.fromProperties(name, Object.fromEntries(pairs), 0)
    const properties = block.getProperties()
    block.getProperties = () => properties
    this.palette.push(block)
  }

  /** @type {(x: number, y: number, z: number, id: number) => void} */
  set (x, y, z, id) {
    const key = sectionKey(x, y, z)
    const section = this.sections.get(key) ?? new Uint16Array(4096)
    this.sections.set(key, section)
    section[cellIndex(x, y, z)] = id
    if (id !== 0) this.lowest = Math.min(this.lowest, y)
  }

  /** @param {Vec3} point */
  getBlock (point) {
    const at = point.floored()
    const section = this.sections.get(sectionKey(at.x, at.y, at.z))
    return new PlacedBlock(this.palette[section ? section[cellIndex(at.x, at.y, at.z)] : 0], at)
  }
}

/** @type {(x: number, y: number, z: number) => number} */
const sectionKey = (x, y, z) => ((x >> 4) * 2 ** 22 + (z >> 4)) * 2 ** 10 + (y >> 4)

/** @type {(x: number, y: number, z: number) => number} */
const cellIndex = (x, y, z) => (y & 15) << 8 | (z & 15) << 4 | (x & 15)

const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak']

/**
 * A bot with no plugin, and nothing in its inventory.
 * @param {World} world
 * @returns {any} it only passes for a mineflayer Bot
 */
function createBareBot (world) {
  /** @type {any} */
  const bot = Object.assign(new EventEmitter(), {
    version: VERSION,
    registry,
    game: { get minY () { return world.lowest - 1 } },
    entities: {},
    inventory: { items: () => [], slots: [] },
    entity: { position: new Vec3(0, 0, 0), velocity: new Vec3(0, 0, 0), yaw: 0, pitch: 0, effects: {} },
    jumpTicks: 0,
    controlState: {},
    physics: Physics(registry, world),
    blockAt: (/** @type {Vec3} */ point) => world.getBlock(point),
    look: (/** @type {number} */ yaw) => { bot.entity.yaw = yaw },
    setControlState: (/** @type {string} */ key, /** @type {boolean} */ down) => {
      bot.controlState[key] = down
    },
    clearControlStates: () => KEYS.forEach(key => bot.setControlState(key, false))
  })
  bot.clearControlStates()
  return bot
}

/**
 * A bot with the library's default movements, less digging.
 * @param {World} world
 */
function createBot (world) {
  const bot = createBareBot(world)
  pathfinder(bot)
  bot.pathfinder.movements.canDig = false
  return bot
}

const EFFECTS = { jump_boost: 'JumpBoost', speed: 'Speed', slowness: 'Slowness', slow_falling: 'SlowFalling', levitation: 'Levitation', haste: 'Haste' }
const SPEED_PER_LEVEL = { speed: 0.2, slowness: -0.15 }
const MULTIPLIES_TOTAL = 2 // an operation of an attribute's modifier
const BOOTS = 8

/**
 * Gives the bot its effects as a server would, with the attribute and the boots that they come with.
 * @param {any} bot
 * @param {Record<string, number>} levels by Wayproof's names
 */
function equip (bot, levels) {
  bot.entity.effects = Object.fromEntries(Object.entries(EFFECTS)
    .filter(([key]) => levels[key])
    .map(([key, name]) => [registry.effectsByName[name].id, { amplifier: levels[key] - 1 }]))

  const modifiers = Object.entries(SPEED_PER_LEVEL)
    .filter(([key]) => levels[key])
    .map(([key, amount]) => ({ uuid: key, amount: amount * levels[key], operation: MULTIPLIES_TOTAL }))
  bot.entity.attributes = { [bot.physics.movementSpeedAttribute]: { value: bot.physics.playerSpeed, modifiers } }

  const strider = { id: { type: 'string', value: 'depth_strider' }, lvl: { type: 'short', value: levels.depth_strider } }
  const Enchantments = { type: 'list', value: { type: 'compound', value: [strider] } }
  bot.inventory.slots[BOOTS] = levels.depth_strider ? { nbt: { type: 'compound', value: { Enchantments } } } : null
}

module.exports = { World, clock, createBareBot, createBot, equip, registry }
