'use strict'

module.exports = [...require('../mineflayer/eslint.config'), {
  languageOptions: { globals: { setTimeout: 'readonly' } }
}]
