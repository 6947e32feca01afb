// How mineflayer-pathfinder is set up, and its goals and routes in the protocol's terms.
'use strict'

const { createBareBot, equip } = require('./bot')
const { stock } = require('./hands')
const { coverageOf } = require('./coverage')
const { goals, pathfinder } = require('mineflayer-pathfinder')

// It stands in for the library's 5 seconds of thought, which would differ from machine to machine.
const SEARCH_LIMIT = 50000

/** @typedef {[number, number, number]} Point */
/** @typedef {import('vec3').Vec3} Vec3 */
/** @typedef {Record<string, any>} Message */
/** @typedef {import('mineflayer-pathfinder').Move & Vec3 & {label?: string}} Move */

/**
 * Gives each move the name of the method that made it.
 * @param {any} movements
 */
function labelMoves (movements) {
  for (const label of Object.getOwnPropertyNames(Object.getPrototypeOf(movements)).filter(name => name.startsWith('getMove'))) {
    const addMoves = movements[label]
    movements[label] = (/** @type {Move} */ node, /** @type {any} */ second, /** @type {Move[]} */ third) => {
      const moves = third ?? second // some take a direction first
      const earlier = moves.length
      addMoves.call(movements, node, second, third)
      for (let i = earlier; i < moves.length; i++) moves[i].label = label
    }
  }
}

/**
 * A bot with the library's default movements, which open no doors unless the adapter is told to.
 * @param {import('./bot').World} world
 */
function createPathfinder (world) {
  const bot = createBareBot(world)
  pathfinder(bot)
  const { movements } = bot.pathfinder
  labelMoves(movements)
  if (process.argv.includes('doors')) movements.canOpenDoors = true

  const getNeighbors = movements.getNeighbors.bind(movements)
  movements.getNeighbors = (/** @type {Move} */ node) => bot.searchLeft-- > 0 ? getNeighbors(node) : []
  return bot
}

/**
 * Call it before each question.
 * @type {(bot: any, body: Message, inventory: Record<string, number>) => void}
 */
function prepare (bot, body, inventory) {
  equip(bot, { ...body.effects, jump_boost: body.jump_boost })
  stock(bot, inventory)
  bot.pathfinder.movements.canDig = body.can_dig
  bot.searchLeft = SEARCH_LIMIT
}

/**
 * The library's goals are cells. Feet on part of a block may be counted in its cell or the next up.
 * @param {Point} target
 * @param {number} distance
 */
function goalAt ([x, y, z], distance) {
  const cells = [Math.floor(y), Math.ceil(y)]
  return new goals.GoalCompositeAny(cells.map(level => distance > 1
    ? new goals.GoalNear(x, level, z, distance - 1)
    : new goals.GoalBlock(x, level, z)))
}

/** @type {(targets: Point[], distance: number) => goals.Goal} */
const goalAmong = (targets, distance) =>
  new goals.GoalCompositeAny(targets.map(target => goalAt(target, distance)))

/** @type {(move: Move) => Message} */
function actionsOf ({ toBreak, toPlace }) {
  /** @type {(click: any) => Point} */
  const cellOf = ({ x, y, z, dx, dy, dz }) => [x + dx, y + dy, z + dz]
  const isUse = (/** @type {any} */ click) => click.useOne
  return {
    use: toPlace.filter(isUse).map(cellOf),
    dig: toBreak.map(({ x, y, z }) => [x, y, z]),
    place: toPlace.filter(click => !isUse(click)).map(click => ({ at: cellOf(click) }))
  }
}

/**
 * From its first action on, the library leaves a route in cells, and plans again once it has acted.
 * Those points are put at their cells' centres, on whatever will be under them by then.
 * @type {(bot: any, path: Move[]) => Message[]}
 */
function pointsOf (bot, path) {
  const edited = new Set()
  return path.map(move => {
    const { use, dig, place } = actionsOf(move)
    const cells = [...use, ...dig, ...place.map((/** @type {Message} */ { at }) => at)]
    cells.forEach(cell => edited.add(String(cell)))
    if (edited.size === 0) return { at: move.toArray(), label: move.label }

    const floor = move.offset(0, -1, 0)
    /** @type {number[][]} */
    const shapes = edited.has(String(floor.toArray())) ? [] : bot.blockAt(floor).shapes
    const at = floor.offset(0.5, Math.max(0, ...shapes.map(shape => shape[4])) || 1, 0.5).toArray()
    return { at, label: move.label, use, dig, place }
  })
}

const coverage = () => coverageOf('mineflayer-pathfinder')

module.exports = { coverage, createPathfinder, prepare, goalAmong, pointsOf }
