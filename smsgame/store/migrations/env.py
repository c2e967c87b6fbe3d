"""Alembic's entry point. `upgrade` hands it a connection that already holds the lock."""

from alembic import context

from smsgame.store import schema

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=schema.core(schema.Status).metadata,
    render_as_batch=True,
)
context.run_migrations()
