// As much of a mineflayer bot as mineflayer-pathfinder needs, with no server behind it.
'use strict'

const { EventEmitter } = require('events')
const { performance } = require('perf_hooks')
const { rememberTicks } = require('./shortcuts')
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

/** @typedef {Pick<BlockState, 'type' | 'name' | 'shapes' | 'boundingBox' | 'metadata' | 'isWaterlogged'> & {state: BlockState, properties: object}} Kind */

/** @type {Record<string, Kind>} */
const kinds = {}

/** @type {(name: string, written: string) => Kind} */
function kindOf (name, written) {
  const pairs = written ? written.split(',').map(pair => pair.split('=')) : []
  const state = name === 'ungenerated' // what lies beyond a region's finished chunks
    ? Block.fromProperties('bedrock', {}, 0)
    : Block.fromProperties(name, Object.fromEntries(pairs), 0)
  const { type, shapes, boundingBox, metadata, isWaterlogged } = state
  return { type, name: state.name, shapes, boundingBox, metadata, isWaterlogged, state, properties: state.getProperties() }
}

/** The fields that the library and the physics read. A whole Block is ten times slower to make. */
class PlacedBlock {
  /**
   * @param {Kind} kind
   * @param {Vec3} position
   */
  constructor (kind, position) {
    this.position = position
    this.type = kind.type
    this.name = kind.name
    this.shapes = kind.shapes
    this.boundingBox = kind.boundingBox
    this.metadata = kind.metadata
    this.isWaterlogged = kind.isWaterlogged
    this._properties = kind.properties
    this.state = kind.state
  }

  getProperties () {
    return this._properties
  }

  /** @param {Parameters<BlockState['digTime']>} conditions */
  digTime (...conditions) {
    return this.state.digTime(...conditions)
  }
}

const AIR = new PlacedBlock(kindOf('air', ''), new Vec3(0, 0, 0))

class World {
  constructor () {
    /** @type {Kind[]} */
    this.palette = []
    /** @type {Map<number, Uint16Array>} */
    this.sections = new Map()
    this.lowest = Infinity
    this.epoch = 0 // grows with each change, of a block or of the body
    this.lastKey = NaN
    /** @type {Uint16Array | undefined} the section of that key */
    this.lastSection = undefined
  }

  clear () {
    this.epoch++
    this.lastKey = NaN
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
    this.palette.push(kinds[`${name}[${state}]`] ??= kindOf(name, state))
  }

  /** @type {(x: number, y: number, z: number, id: number) => void} */
  set (x, y, z, id) {
    const key = sectionKey(x, y, z)
    const section = this.sections.get(key) ?? new Uint16Array(4096)
    this.sections.set(key, section)
    this.epoch++
    this.lastKey = NaN
    section[cellIndex(x, y, z)] = id
    if (id !== 0) this.lowest = Math.min(this.lowest, y)
  }

  /** @type {(x: number, y: number, z: number) => Kind} */
  kindAt (x, y, z) {
    const key = sectionKey(x, y, z)
    if (key !== this.lastKey) {
      this.lastKey = key
      this.lastSection = this.sections.get(key)
    }
    return this.palette[this.lastSection ? this.lastSection[cellIndex(x, y, z)] : 0]
  }

  /** @param {Vec3} point */
  getBlock (point) {
    const at = point.floored()
    return new PlacedBlock(this.kindAt(at.x, at.y, at.z), at)
  }

  /**
   * The physics changes no block, and does not ask where air is, so one block serves for all of that.
   * @param {Vec3} point
   */
  getBlockForPhysics (point) {
    const kind = this.kindAt(Math.floor(point.x), Math.floor(point.y), Math.floor(point.z))
    return kind === this.palette[0] ? AIR : new PlacedBlock(kind, point.floored())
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
    jumpQueued: false,
    controlState: {},
    physics: Physics(registry, world),
    blockAt: (/** @type {Vec3} */ point) => world.getBlock(point),
    look: (/** @type {number} */ yaw) => { bot.entity.yaw = yaw },
    setControlState: (/** @type {string} */ key, /** @type {boolean} */ down) => {
      bot.jumpQueued ||= key === 'jump' && down && !bot.controlState.jump // even if it is let go at once
      bot.controlState[key] = down
    },
    clearControlStates: () => KEYS.forEach(key => bot.setControlState(key, false))
  })
  bot.clearControlStates()
  rememberTicks(bot.physics, world)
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

module.exports = { World, clock, createBareBot, equip, registry }
