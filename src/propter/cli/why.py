"""`propter why`."""

from propter.cli.question import question

why = question("why", "List the causes of an event, with the sentences that say so.")
