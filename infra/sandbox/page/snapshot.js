// The JSON that infra/sandbox/phones.py and site.py give, as types.

/**
 * @typedef {object} Snapshot
 * @property {string} run
 * @property {number} revision
 * @property {boolean} fresh Nobody has spoken yet.
 * @property {boolean} full
 * @property {string} group
 * @property {Record<string, string>} languages
 * @property {{name: string, username: string, description: string, isAdmin: boolean}} bot
 * @property {Person[]} people
 */

/**
 * @typedef {object} Message
 * @property {number} serial
 * @property {{id: number, name: string, bot: boolean}} sender
 * @property {number} date
 * @property {string} text
 * @property {Entity[]} entities
 * @property {Button[][]} buttons
 * @property {Upload | null} file
 * @property {boolean} ephemeral
 * @property {boolean} sound The bot sent it with a notification.
 * @property {boolean} service It is a line of Telegram's own, such as the news of a pin.
 */

/**
 * @typedef {object} Entity
 * @property {string} type
 * @property {number} offset
 * @property {number} length
 * @property {string} [url]
 * @property {number} [unix_time]
 * @property {string} [date_time_format]
 */

/**
 * @typedef {object} Person
 * @property {number} id
 * @property {string} name
 * @property {string} language
 * @property {Record<string, History>} chats
 * @property {Partial<Button>} menuButton
 */

/** @typedef {{menu: Command[], pinned: number | null, messages: Message[]}} History */
/** @typedef {{command: string, description: string}} Command */
/** @typedef {{text: string, style?: string, url?: string, callback_data?: string, web_app?: {url: string}}} Button */
/** @typedef {{name: string, bytes: number, size: [number, number] | null}} Upload */
/** @typedef {{text?: string, alert?: boolean, url?: string}} Answer */
/** @typedef {(action: Record<string, unknown>, path?: string) => Promise<Answer | null>} Act */

export {};
