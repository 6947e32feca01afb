// A scenario's blocks, and what a server does when a player clicks on one. As a real one, it does not
// test sight, and lets a block be placed with no face to go against.
'use strict'

const { EventEmitter } = require('events')
const { Vec3 } = require('vec3')

const registry = require('prismarine-registry')('26.1')
const Block = require('prismarine-block')(registry)

const REACH = 5.5
const TOUCH = 1e-5
const FACES = [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]].map(([x, y, z]) => new Vec3(x, y, z))
const REPLACEABLE = /^(air|water|lava|fire|soul_fire|short_grass|tall_grass|fern|vine|seagrass|bubble_column)$/
const OPENS_BY_HAND = /^(?!iron_).*_(door|trapdoor|fence_gate)$/
const FALLS = /^(sand|red_sand|gravel|.*_concrete_powder|.*anvil)$/
const NEEDS_FLOOR = /^(.*_door|.*_carpet|snow|cactus|torch|.*_pressure_plate|(short|tall)_grass|sweet_berry_bush|(soul_)?fire)$/
const FALL_MILLISECONDS = 400
const FACINGS = { north: FACES[2], south: FACES[3], west: FACES[4], east: FACES[5] }

/** @typedef {import('prismarine-block').Block} BlockState */
/** @typedef {{at?: number[], from?: number[], to?: number[], block: string}} Fill */

/** @type {(name: string, given?: Record<string, unknown>) => number} */
function stateOf (name, given) {
  const usual = Block.fromStateId(registry.blocksByName[name].defaultState, 0).getProperties()
  const all = Object.entries({ ...usual, ...given }).map(([key, value]) => [key, String(value)])
  return Block.fromProperties(name, Object.fromEntries(all), 0).stateId
}

/** @type {(cell: Vec3) => number} cells that share one are further apart than any scenario is long */
const keyOf = ({ x, y, z }) => (y * 2 ** 16 + (z & 0xffff)) * 2 ** 16 + (x & 0xffff)

/** @type {(block: BlockState) => string | undefined} */
function fluidIn ({ name, isWaterlogged }) {
  if (isWaterlogged || name === 'water' || name === 'bubble_column') return 'water'
  return name === 'lava' ? name : undefined
}

/** @type {(cell: Vec3, feet: Vec3) => boolean} */
function isInBody (cell, feet) {
  const { x, y, z } = feet.minus(cell)
  return Math.abs(x - 0.5) < 0.8 - 1e-7 && Math.abs(z - 0.5) < 0.8 - 1e-7 && y > -1.8 && y < 1
}

/** @type {(feet: Vec3, cell: Vec3) => boolean} */
function isInReach (feet, cell) {
  const eyes = feet.offset(0, 1.62, 0)
  return eyes.distanceTo(eyes.max(cell).min(cell.offset(1, 1, 1))) <= REACH
}

/** It emits 'update' for each block that it tells the player of, and 'change' if that is a new one. */
class Server extends EventEmitter {
  /**
   * @param {Record<string, number>} inventory the player's
   * @param {number} latency in milliseconds
   */
  constructor (inventory, latency) {
    super()
    this.items = Object.entries(inventory)
      .map(([name, count]) => ({ name, count, type: registry.itemsByName[name].id, enchants: [] }))
    this.latency = latency
    /** @type {Map<number, BlockState>} */
    this.blocks = new Map()
    this.lowest = Infinity
    this.feet = new Vec3(0, 0, 0) // where it has the player
    this.hasSlipped = false // the player's physics has taken it into a solid
    this.air = Block.fromStateId(0, 0)
    /** @type {string | undefined} a fluid that digging has let loose */
    this.spilt = undefined
  }

  /** @type {(fill: Fill, place: (point: number[]) => Vec3) => void} */
  fill ({ at, from, to, block }, place) {
    const [name, ...pairs] = block.split(/[[,\]]/).filter(Boolean)
    const state = stateOf(name, Object.fromEntries(pairs.map(pair => pair.split('='))))
    const [a, b] = [place(at ?? from ?? []), place(at ?? to ?? [])]
    const [low, high] = [a.min(b), a.max(b)]
    this.lowest = Math.min(this.lowest, low.y)
    for (let x = low.x; x <= high.x; x++) {
      for (let y = low.y; y <= high.y; y++) {
        for (let z = low.z; z <= high.z; z++) this.change(new Vec3(x, y, z), state)
      }
    }
  }

  /** @type {(position: Vec3, state: number) => void} */
  set (position, state) {
    this.blocks.set(keyOf(position), Object.assign(Block.fromStateId(state, 0), { position }))
  }

  /** @type {(point: Vec3) => BlockState} */
  blockAt (point) {
    const position = point.floored()
    return this.blocks.get(keyOf(position)) ?? Object.assign(Object.create(this.air), { position })
  }

  /** @param {Vec3} feet */
  isClimbable (feet) {
    return /^(ladder|vine|scaffolding)$/.test(this.blockAt(feet).name)
  }

  /**
   * The boxes that a player's own overlaps, with their blocks.
   * @param {Vec3} feet
   */
  solidsAt (feet) {
    const [low, high] = [feet.offset(-0.3 + TOUCH, TOUCH, -0.3 + TOUCH), feet.offset(0.3 - TOUCH, 1.8 - TOUCH, 0.3 - TOUCH)]
    const met = []
    for (let x = Math.floor(low.x); x < high.x; x++) {
      for (let z = Math.floor(low.z); z < high.z; z++) {
        for (let y = Math.floor(low.y) - 1; y < high.y; y++) {
          const block = this.blocks.get(keyOf(new Vec3(x, y, z)))
          for (const box of block?.shapes ?? []) {
            const overlaps = x + box[0] < high.x && x + box[3] > low.x && y + box[1] < high.y && y + box[4] > low.y && z + box[2] < high.z && z + box[5] > low.z
            if (block && overlaps) met.push({ block, box })
          }
        }
      }
    }
    return met
  }

  /** @type {(from: Vec3, to: Vec3) => boolean} */
  entersSolid (from, to) {
    return this.solidsAt(to).some(met => !this.solidsAt(from).some(({ block, box }) => block === met.block && box === met.box))
  }

  /**
   * Of the blocks that a player stands on, the nearest.
   * @param {Vec3} feet
   */
  supportOf (feet) {
    const distance = (/** @type {BlockState} */ { position }) => position.offset(0.5, 0.5, 0.5).distanceTo(feet)
    return this.solidsAt(feet.offset(0, -0.001, 0)).map(({ block }) => block).sort((a, b) => distance(a) - distance(b)).at(0)
  }

  /**
   * One cell of each that a player there could open or shut.
   * @param {Vec3} feet
   */
  doorsNear (feet) {
    return [...this.blocks.values()]
      .filter(block => OPENS_BY_HAND.test(block.name) && block.getProperties().half !== 'upper' && isInReach(feet, block.position))
      .map(({ position }) => position)
  }

  /** @type {(bot: any, to: Vec3) => void} */
  teleport ({ entity }, to) {
    this.feet = to.clone()
    Object.assign(entity, { position: to.clone(), velocity: new Vec3(0, 0, 0) })
  }

  /**
   * A player that has moved into a solid is put back.
   * @param {any} bot
   */
  move (bot) {
    const { position, velocity } = bot.entity
    if (!this.entersSolid(this.feet, position)) {
      this.feet = position.clone()
      return
    }
    this.hasSlipped ||= velocity.x !== 0 || velocity.z !== 0 // one that shifts itself by hand has stopped first
    this.teleport(bot, this.feet)
  }

  /** @type {(cell: Vec3, state: number) => void} */
  change (cell, state) {
    const before = this.blockAt(cell)
    this.set(cell, state)
    this.emit('change')
    this.emit('update', before, this.blockAt(cell))
  }

  /** @param {Vec3} cell */
  dig (cell) {
    const dug = this.blockAt(cell)
    this.change(cell, 0)
    const near = [dug, ...FACES.slice(1).map(face => this.blockAt(cell.plus(face)))]
    const melts = dug.name === 'ice' && this.blockAt(cell.offset(0, -1, 0)).name !== 'air'
    this.spilt ??= melts ? 'water' : near.map(fluidIn).find(Boolean)
    setTimeout(() => this.unsettle(dug), this.latency)
  }

  /**
   * Drops the commonest of what a block held up, and lets fall what lay on it.
   * @param {BlockState} gone
   */
  unsettle (gone) {
    const [below, above, ...beside] = FACES.map(face => this.blockAt(gone.position.plus(face)))
    const hangsOnIt = (/** @type {BlockState} */ block) => block.name === 'ladder' &&
      gone.position.plus(FACINGS[/** @type {keyof FACINGS} */ (block.getProperties().facing)]).equals(block.position)
    const dropped = beside.filter(hangsOnIt)
    if (NEEDS_FLOOR.test(above.name)) dropped.push(above)
    if (gone.getProperties().half === 'upper' && below.name === gone.name) dropped.push(below)
    for (const block of dropped) this.dig(block.position)
    if (!FALLS.test(above.name)) return
    this.dig(above.position)
    setTimeout(() => {
      let rest = gone.position
      while (rest.y > this.lowest - 1 && REPLACEABLE.test(this.blockAt(rest.offset(0, -1, 0)).name)) rest = rest.offset(0, -1, 0)
      while (FALLS.test(this.blockAt(rest).name)) rest = rest.offset(0, 1, 0)
      if (rest.y >= this.lowest) this.change(rest, above.stateId)
    }, FALL_MILLISECONDS)
  }

  /**
   * Packets keep their order, so a click is judged by where the player was when it clicked. One that
   * has since moved into the new block is put back there. Whatever comes of a click, the player is
   * told of the clicked block and of the one across its face.
   * @type {(bot: any, name: string, packet: {location: Vec3, direction: number}) => void}
   */
  receive (bot, name, { location, direction }) {
    const { entity, heldItem, controlState } = bot
    if (name === 'position' || name === 'position_look') this.move(bot)
    if (name !== 'block_place') return
    const feet = entity.position.clone()
    const isSneaking = controlState.sneak && heldItem
    if (!isInReach(feet, location)) return
    setTimeout(() => {
      const clicked = this.blockAt(location)
      const across = location.plus(FACES[direction])
      const cell = REPLACEABLE.test(clicked.name) ? location : across
      if (OPENS_BY_HAND.test(clicked.name) && !isSneaking) {
        this.toggle(clicked)
      } else if (!isInBody(cell, feet) && this.place(heldItem, cell) && isInBody(cell, entity.position)) {
        this.teleport(bot, feet)
      }
      for (const block of [this.blockAt(location), this.blockAt(across)]) this.emit('update', block, block)
    }, this.latency)
  }

  /** @param {BlockState} block */
  toggle (block) {
    const { open, half } = block.getProperties()
    const other = this.blockAt(block.position.offset(0, half === 'lower' ? 1 : half === 'upper' ? -1 : 0, 0))
    for (const part of [block, other].filter(({ name }) => name === block.name)) {
      this.change(part.position, stateOf(part.name, { ...part.getProperties(), open: !open }))
    }
  }

  /** @type {(item: {name: string, count: number} | undefined, cell: Vec3) => boolean} */
  place (item, cell) {
    if (!item?.count || !registry.blocksByName[item.name] || !REPLACEABLE.test(this.blockAt(cell).name)) return false
    item.count--
    this.change(cell, stateOf(item.name))
    return true
  }
}

module.exports = { Server, registry }
