"""The table as JSON for the table page, and the page's requests as intents.

`app/api.d.ts` describes the JSON.
"""
