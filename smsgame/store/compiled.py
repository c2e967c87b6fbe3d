"""Core statements, compiled once and run on the driver's own cursor.

That costs a tenth of running them through a SQLAlchemy connection, which was most of a move's CPU.
It works because every column is a number, text or bytes, and so needs no conversion.
"""

from collections.abc import Callable
from typing import Any

from sqlalchemy import ClauseElement, Dialect, ReturnsRows
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.sql.compiler import SQLCompiler

Row = dict[str, Any]

_DIALECTS: dict[str, tuple[Dialect, Any]] = {
    "sqlite": (sqlite.dialect(), sqlite.insert),
    "postgresql": (postgresql.psycopg.dialect(paramstyle="format"), postgresql.insert),  # type: ignore[no-untyped-call]
}


class Statement:
    def __init__(self, clause: ClauseElement | Callable[[Any], ClauseElement]) -> None:
        """An upsert is given as a function of the dialect's own `insert`."""
        self.compiled: dict[str, tuple[str, list[str], dict[str, Any]]] = {}
        for name, (dialect, insert) in _DIALECTS.items():
            built = clause if isinstance(clause, ClauseElement) else clause(insert)
            compiled = built.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            constants = {key: b.value for b, key in compiled.bind_names.items() if not b.required}
            self.compiled[name] = str(compiled), compiled.positiontup or [], constants
        self.columns = built.exported_columns.keys() if isinstance(built, ReturnsRows) else []


class Queries:
    """The base of each table's queries, inside one transaction."""

    def __init__(self, cursor: DBAPICursor, dialect: str) -> None:
        self._cursor, self._dialect = cursor, dialect

    def _run(self, statement: Statement, **values: Any) -> int:
        """How many rows it changed."""
        sql, names, constants = statement.compiled[self._dialect]
        values.update(constants)
        self._cursor.execute(sql, [values[name] for name in names])
        return self._cursor.rowcount

    def _all(self, statement: Statement, **values: Any) -> list[Row]:
        self._run(statement, **values)
        return [dict(zip(statement.columns, row, strict=True)) for row in self._cursor.fetchall()]

    def _one(self, statement: Statement, **values: Any) -> Row | None:
        rows = self._all(statement, **values)
        return rows[0] if rows else None
