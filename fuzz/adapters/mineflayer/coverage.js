// Which parts of a library have run, as V8 counts them. Load it before the library.
'use strict'

const { Session } = require('inspector')

const session = new Session()
session.connect()
session.post('Profiler.enable')
session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true })

/** @type {(words: string) => number} FNV-1a */
function hash (words) {
  let sum = 0x811c9dc5
  for (let i = 0; i < words.length; i++) sum = Math.imul(sum ^ words.charCodeAt(i), 0x01000193)
  return sum >>> 0
}

/**
 * The answer to `coverage`. A feature is a block of code, and whether it ran when its function did.
 * @param {string} name of the library's package
 */
function coverageOf (name) {
  /** @type {number[]} */
  const features = []
  session.post('Profiler.takePreciseCoverage', (error, answer) => { // which is called at once
    if (error) throw error
    for (const { url, functions } of answer.result) {
      const [, file] = url.split(`/node_modules/${name}/`)
      if (!file) continue
      for (const { ranges } of functions.filter(({ ranges }) => ranges[0].count > 0)) {
        features.push(...ranges.map(({ startOffset, count }) => hash(`${file}:${startOffset}:${count > 0}`)))
      }
    }
  })
  return { features }
}

module.exports = { coverageOf }
