// The protocol's framing.
'use strict'

const readline = require('readline')

/** @typedef {Record<string, any>} Message */
/** @typedef {Record<string, (message: Message) => Promise<Message> | Message | void>} Handlers */

/** @param {Handlers} handlers by type of message */
async function serve (handlers) {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const message = JSON.parse(line)
    const answer = await handlers[message.type]?.(message)
    if ('id' in message) process.stdout.write(JSON.stringify({ id: message.id, ...answer }) + '\n')
  }
}

module.exports = { serve }
