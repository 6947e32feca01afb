// Usage: node confirm.js DETOUR-ROUTE FINDING.json...
// Repeats each finding's trip with no Wayproof: Recast and Detour give the route, through the program
// that route.cpp builds, and the character controllers of Rapier and Jolt walk it. A `missed` trip is
// confirmed if Detour has no route and a controller gets there, and `clipping` also if the body does not
// fit at a corner. Engines differ in which steps they climb, so Rapier gives the verdict, and what only
// Jolt bears out is `sometimes`. Exits 1 unless each is confirmed.
//
// Usage: node confirm.js --crowd [--separation WEIGHT] DETOUR-CROWD-ALONE FINDING.json...
// DetourCrowd moves the agents by itself, through the program that crowd_alone.cpp builds. A finding is
// confirmed if one never arrives, or if two overlap by more than a radius. A lesser overlap is `sometimes`.
'use strict'

const { execFileSync } = require('child_process')
const fs = require('fs')
const path = require('path')
const { parseArgs } = require('util')
const { setFlagsFromString } = require('v8')
const { Character } = require('../character/character')
const { RAPIER, buildLevel } = require('../rapier/engine')

/** @import { Collider, Engine, Step, Vector, World } from '../character/types' */
/** @typedef {{ corners: Vector[], walkable: boolean }} Triangle */
/** @typedef {{ world: World & { triangles: Triangle[] }, radius: number, height: number, speed: number, rate: number }} Level */

const ENGINES = ['rapier', 'jolt']
const NEAR_ENOUGH = 0.5 // to a goal that is said to be missed
const GRAZE = 0.1 // of the body's radius
const KINDS_OF_WHOLE_RUNS = ['stranded', 'invariant', 'false_arrival']
const PATIENCE_SECONDS = 2
const PLACE_LIMIT = 20000
const FACES = [[2, 3, 7, 6], [0, 1, 5, 4], [0, 1, 3, 2], [4, 5, 7, 6], [0, 4, 6, 2], [1, 5, 7, 3]] // the top is first

/** @type {(a: Vector, b: Vector) => Vector} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
/** @type {(a: Vector, b: Vector) => number} */
const levelDistance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2])

/** @param {any} scenario @returns {Level} */
function levelOf ({ world, check, agents, tick_rate: rate = 20 }) {
  const profile = { radius: 0.18, height: 0.5, step_height: 0.4, max_slope: 45, ...world.profile }
  const { radius, height, speed = 2 } = { ...profile, ...agents?.[0], ...check }
  const colliders = (world.colliders ?? []).filter((/** @type {any} */ each) => !each.trigger && !each.layer)
  const triangles = (world.meshes ?? []).flatMap((/** @type {any} */ { triangles, walkable = true }) =>
    triangles.map((/** @type {Vector[]} */ corners) => ({ corners, walkable })))
  return { world: { ...profile, colliders, triangles }, radius, height, speed, rate }
}

/** @param {Collider} solid @returns {Triangle[]} */
function facesOf ({ min, max, slope_rise: rise = 0, slope_axis: axis }) {
  /** @type {(bits: number) => Vector} */
  const corner = bits => {
    const isHigh = Boolean(bits & (axis === 'z' ? 4 : 1)) === rise > 0
    return [(bits & 1 ? max : min)[0], bits & 2 ? max[1] - (isHigh ? 0 : Math.abs(rise)) : min[1], (bits & 4 ? max : min)[2]]
  }
  return FACES.flatMap(([a, b, c, d], face) => [[a, b, c], [a, c, d]].map(bits => ({ corners: bits.map(corner), walkable: face === 0 })))
}

/** Runs one of the programs on the level, and gives its lines. @param {string} program @param {Level} level @param {any[]} more */
function ask (program, { world, radius, height }, more) {
  const triangles = [...world.colliders.flatMap(facesOf), ...world.triangles]
  const points = triangles.flatMap(({ corners }) => corners)
  const bounds = [Math.min, Math.max].map(most => [0, 1, 2].map(axis => most(...points.map(point => point[axis]))))
  const numbers = [radius, height, world.step_height, world.max_slope, bounds,
    triangles.length, triangles.map(({ corners, walkable }) => [corners, Number(walkable)]), more]
  return execFileSync(program, { input: numbers.flat(8).join(' '), encoding: 'utf8' }).trim().split('\n')
}

/** @param {string} program @param {Level} level @param {Vector} from @param {Vector} to @param {number} nearEnough */
function routeOn (program, level, from, to, nearEnough) {
  const [arrives, ...lines] = ask(program, level, [from, to, nearEnough])
  return arrives === '1' ? lines.map(line => /** @type {Vector} */ (line.split(' ').map(Number))) : undefined
}

/** An engine's floats are coarse far from the origin, so it is given the level as seen from the start. */
class Walker {
  /** @param {Engine} engine @param {Level} level @param {Vector} start */
  constructor (engine, level, start) {
    const { world, radius, height, rate } = level
    this.level = level
    this.character = new Character(engine)
    this.character.setWorld({
      ...world,
      colliders: world.colliders.map(each => ({ ...each, min: minus(each.min, start), max: minus(each.max, start) })),
      triangles: world.triangles.map(({ corners }) => ({ corners: corners.map(corner => minus(corner, start)) }))
    })
    this.character.setBody({ radius, height, tick_rate: rate })
  }

  /** @param {Omit<Step, 'move'>} body @param {Vector} toward @returns {Omit<Step, 'move'>} */
  step (body, toward) {
    const [x, , z] = minus(toward, body.at)
    const share = Math.min(1, this.level.speed / this.level.rate / (Math.hypot(x, z) || 1))
    return this.character.step({ ...body, move: [x * share, 0, z * share] })
  }

  /** Until it is there or gets no nearer, and then until it lands. @param {Omit<Step, 'move'>} body @param {Vector} to */
  walk (body, to, patience = PATIENCE_SECONDS * this.level.rate) {
    const { radius, rate } = this.level
    for (let idle = 0, least = Infinity; idle < patience && least > radius / 10; idle++) {
      body = this.step(body, to)
      if (levelDistance(body.at, to) < least - radius / 50) [least, idle] = [levelDistance(body.at, to), 0]
    }
    for (let tick = 0; !body.grounded && tick < 2 * rate; tick++) body = this.step(body, body.at)
    return body
  }

  start () {
    return this.walk({ at: [0, 0.02, 0], velocity: [0, 0, 0], grounded: false }, [0, 0, 0])
  }

  /**
   * What goes wrong, if anything does. With a goal, it walks on from the last corner if it must.
   * @param {Vector[]} corners @param {{ at: Vector, distance: number }} [goal]
   */
  follow (corners, goal) {
    const last = corners.reduce((body, corner) => this.walk(body, corner), this.start())
    const isAtGoal = (/** @type {{at: Vector}} */ { at }) => goal && Math.hypot(...minus(goal.at, at)) <= goal.distance
    const body = !goal || isAtGoal(last) ? last : this.walk(last, goal.at)
    const end = goal?.at ?? corners[corners.length - 1]
    const isThere = goal ? isAtGoal(body) : levelDistance(body.at, end) <= this.level.radius && Math.abs(body.at[1] - end[1]) <= this.level.world.step_height + this.level.radius
    if (!body.grounded) return 'falls'
    return isThere ? undefined : `stops ${Math.hypot(...minus(end, body.at)).toFixed(2)} short`
  }

  /** Tries short walks in eight directions, nearest to the goal first. @param {Vector} goal */
  canReach (goal) {
    const stride = this.level.radius
    const distance = (/** @type {{at: Vector}} */ { at }) => Math.hypot(...minus(goal, at))
    const seen = new Set()
    const open = [this.start()]
    for (let body; (body = open.sort((a, b) => distance(b) - distance(a)).pop()) && seen.size < PLACE_LIMIT;) {
      if (body.grounded && distance(body) <= NEAR_ENOUGH) return true
      for (let turn = 0; turn < 8 && body.grounded; turn++) {
        const [x, y, z] = body.at
        const next = this.walk(body, [x + stride * Math.cos(turn * Math.PI / 4), y, z + stride * Math.sin(turn * Math.PI / 4)], 4)
        if (seen.size < seen.add(String(next.at.map(n => Math.round(2 * n / stride)))).size) open.push(next)
      }
    }
    return false
  }
}

/**
 * Each has its two ends, and how near is near enough. A whole run may have one from wherever its agent
 * is put to wherever it is sent.
 * @param {any} scenario @returns {[Vector, Vector, number][]}
 */
function tripsOf ({ check, agents, entities = [], events = [] }) {
  if (!KINDS_OF_WHOLE_RUNS.includes(check.kind)) return [[check.from, check.to, ['missed', 'phantom'].includes(check.kind) ? NEAR_ENOUGH : 0]]
  /** @type {(actor: any) => Vector[]} */
  const placesOf = ({ id, at, path = [] }) => [at, ...path, ...events.filter((/** @type {any} */ event) => event.teleport === id).map((/** @type {any} */ { to }) => to)]
  const starts = placesOf(agents[0])
  return agents[0].goals.filter((/** @type {any} */ goal) => !goal.wait).flatMap((/** @type {any} */ goal) => {
    /** @type {Vector[]} */
    const ends = goal.to ? [goal.to] : goal.to_nearest ?? entities.flatMap(placesOf)
    const needsSight = goal.require_los ?? 'to_entity' in goal
    const distance = needsSight ? 0 : goal.distance ?? goal.attack_range ?? (goal.to ? 0.5 : goal.to_nearest ? 2.5 : 3)
    const trips = starts.flatMap(start => ends.map(end => [start, end, distance]))
    starts.push(...ends)
    return trips
  })
}

/** Whether the capsule, made a little thinner, would be in a solid there. @param {Level} level @param {Vector} feet */
function isInSolid ({ world, radius, height }, [x, y, z]) {
  const solids = buildLevel(world)
  const tall = Math.max(height, 2 * radius)
  const capsule = new RAPIER.Capsule(tall / 2 - radius, radius * (1 - GRAZE))
  return solids.intersectionWithShape({ x, y: y + tall / 2, z }, { x: 0, y: 0, z: 0, w: 1 }, capsule) !== null
}

/**
 * Which of the engines bear it out, and how.
 * @param {string} program @param {Engine[]} engines @param {any} scenario @param {[Vector, Vector, number]} trip
 * @returns {[boolean[], string]}
 */
function repeat (program, engines, scenario, [from, to, nearEnough]) {
  const level = levelOf(scenario)
  const { kind } = scenario.check
  const corners = routeOn(program, level, from, to, nearEnough)
  if (kind === 'missed' ? corners : !corners) return [[], `Detour has ${corners ? 'a' : 'no'} route`]
  const isSaidToClip = kind === 'clipping' || scenario.check.needs?.some((/** @type {any} */ { name }) => name === 'inside-a-block')
  const clipped = isSaidToClip && corners?.slice(1).find(corner => isInSolid(level, corner))
  if (clipped) return [[true], `the body does not fit at the route's corner ${clipped.map((/** @type {number} */ n) => n.toFixed(2))}`]
  const goal = KINDS_OF_WHOLE_RUNS.includes(kind) && nearEnough > 0 ? { at: minus(to, from), distance: nearEnough } : undefined
  const outcomes = engines.map(engine => new Walker(engine, level, from)).map(walker => corners
    ? walker.follow(corners.map(corner => minus(corner, from)), goal)
    : walker.canReach(minus(to, from)) && 'gets there, with no route from Detour')
  const words = outcomes.map((outcome, index) => `${ENGINES[index]} ${outcome || (corners ? 'arrives' : 'finds no way')}`)
  return [outcomes.map(Boolean), words.join('; ')]
}

/** A pause goes with the goal after it. @param {any} agent @returns {[number, Vector, number][]} */
function goalsOf ({ goals = [], start_time: pause = 0 }) {
  return goals.flatMap((/** @type {any} */ { wait = 0, to, distance = 0.5 }) => {
    const made = to ? [[pause, to, distance]] : []
    pause = to ? 0 : pause + wait
    return made
  })
}

/**
 * Whether DetourCrowd by itself bears it out; whether it does in part; and how.
 * @param {string} program @param {any} scenario @param {number} separation @returns {[boolean[], string]}
 */
function repeatInCrowd (program, scenario, separation) {
  const { agents = [], events, max_time: seconds = 60 } = scenario
  if (events || agents.length === 0 || agents.some((/** @type {any} */ { goals = [] }) => goals.some((/** @type {any} */ goal) => !goal.to && !goal.wait))) {
    return [[], 'only trips to fixed points, with no events, are repeated']
  }
  const usual = levelOf({ ...scenario, agents: [], check: {} })
  const bodies = agents.map((/** @type {any} */ agent) => ({ ...usual, ...agent }))
  const [radius, height] = ['radius', 'height'].map(key => Math.max(...bodies.map((/** @type {any} */ body) => body[key])))
  const walkers = bodies.map((/** @type {any} */ body) => [body.radius, body.height, body.speed, body.at, goalsOf(body).length, goalsOf(body)])
  const [overlap, ...left] = ask(program, { ...usual, radius, height }, [usual.rate, seconds, separation, walkers]).map(Number)
  const short = left.flatMap((distance, index) => distance > 0 ? [`${agents[index].id} is ${distance.toFixed(2)} from its goal`] : [])
  if (short.length > 0) return [[true], `after ${seconds} s ${short.join(', and ')}`]
  return [[overlap > radius, overlap > GRAZE * radius], `all arrive, and overlap by up to ${overlap.toFixed(2)}`]
}

async function main () {
  setFlagsFromString('--wasm-tiering-budget=50000000') // or seconds go on optimising what hardly runs
  const { values: { crowd, separation }, positionals: [program, ...files] } = parseArgs({
    options: { crowd: { type: 'boolean' }, separation: { type: 'string' } }, allowPositionals: true
  })
  const engines = crowd ? [] : await Promise.all(ENGINES.map(name => require(`../${name}/engine`).load()))
  for (const file of files) {
    const scenario = JSON.parse(fs.readFileSync(file, 'utf8'))
    const results = crowd
      ? [repeatInCrowd(program, scenario, Number(separation ?? 2))]
      : tripsOf(scenario).map(trip => repeat(program, engines, scenario, trip))
    const [[isSo, isPartlySo], words] = results.find(([by]) => by[0]) ?? results.find(([by]) => by[1]) ?? results[0] ?? [[], 'it has no trip']
    console.log(`${isSo ? 'confirmed' : isPartlySo ? 'sometimes' : 'NOT SO   '} ${path.basename(file, '.json')}: ${words}`)
    if (!isSo) process.exitCode = 1
  }
}

main().catch(error => {
  console.error(error)
  process.exitCode = 2
})
