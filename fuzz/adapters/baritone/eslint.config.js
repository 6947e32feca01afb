'use strict'

module.exports = require('../mineflayer/eslint.config')
