"""The table as JSON for the table page, and the page's requests as intents.

`infra/web/app/api.d.ts` describes the JSON.
"""
