"""`propter effects`."""

from propter.cli.question import question

effects = question("effects", "List the effects of an event, with the sentences that say so.")
