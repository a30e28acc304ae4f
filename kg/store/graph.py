"""A connection to the graph. Queries are named files; values travel as parameters."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

import neo4j
from neo4j import exceptions

from kg import cypher, progress
from kg.cypher import catalog
from kg.errors import KGError
from kg.store.server import Server

Row = neo4j.Record


class Transaction:
    """Named queries that take effect together or not at all."""

    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self._transaction.run(cypher.text(name), parameters))


class Graph:
    """Get one from `kg.connect()`. Threads may share it; processes each need their own."""

    def __init__(
        self,
        driver: neo4j.Driver,
        database: str | None = None,
        *,
        server: Server | None = None,
        owns_driver: bool = False,
    ) -> None:
        self.driver = driver
        self.database = database
        self.server = server  # None unless this is the embedded store
        self._owns_driver = owns_driver

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_driver:
            self.driver.close()

    @property
    def revision(self) -> str:
        """A token that changes whenever facts, vectors or ranking weights do."""
        return self.read("store/revision")[0]["revision"]

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: tx.run(name, **parameters), write=False)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: tx.run(name, **parameters))

    def transaction[T](self, work: Callable[[Transaction], T], *, write: bool = True) -> T:
        """Run `work` in one transaction. After a deadlock or a lost connection it is run again."""
        with self.session() as session:
            execute = session.execute_write if write else session.execute_read
            return execute(lambda tx: work(Transaction(tx)))

    def execute(self, name: str, /, **parameters: Any) -> None:
        """Run statements that change the schema or commit as they go."""
        with self.session() as session:
            for statement in filter(str.strip, cypher.text(name).split(";")):
                session.run(statement, parameters).consume()

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """The rows of a read query, fetched as they are used."""
        with self.session(default_access_mode=neo4j.READ_ACCESS, fetch_size=10_000) as session:
            yield from session.run(cypher.text(name), parameters)

    def query(
        self, query: str, parameters: dict[str, Any] | None = None, *, write: bool = False
    ) -> list[dict[str, Any]]:
        """Run Cypher, or a query of `cypher/` by name. It may change the graph only if `write`."""
        return [row.data() for row in self.result(query, parameters, write=write).records]

    def result(
        self, query: str, parameters: dict[str, Any] | None = None, *, write: bool = False
    ) -> neo4j.EagerResult:
        """`query`, with the columns and the driver's own nodes and relationships."""
        text = query
        if query in cypher.names():
            text = cypher.text(query)
            parameters = catalog.describe(query).defaults | (parameters or {})
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with self.session(default_access_mode=mode) as session:
            result = session.run(text, parameters).to_eager_result()
        if result.summary.counters.contains_updates:
            self.write("store/revise")
        return result

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        """A session that sees all earlier writes, and whose errors are `KGError`s."""
        try:
            with self.driver.session(
                database=self.database,
                bookmark_manager=self.driver.execute_query_bookmark_manager,
                notifications_min_severity="OFF",
                **options,
            ) as session:
                try:
                    yield session
                except (KeyboardInterrupt, BufferError) as error:
                    # Ctrl-C may cut a message in two. To tidy up, the driver reads on, and that
                    # fails with BufferError. It has no public way to drop the connection instead.
                    session._handle_cancellation()
                    raise KeyboardInterrupt from error
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise KGError(self._explain(error)) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only one who loads, removes or embeds. Readers and rankings are not held up.

        The lock is a unique key that a transaction creates and never commits. So it holds across
        machines, and the server releases it when this process dies.
        """
        with self.session() as session:
            try:
                lock = session.begin_transaction(timeout=2)
                lock.run(cypher.text("store/lock")).consume()
                lock.rollback()
            except exceptions.Neo4jError as error:
                if "Transaction" not in (error.code or ""):
                    raise
                progress.notice("Another load, removal or embedding is running. Waiting for it.")
            lock = session.begin_transaction(timeout=0)
            lock.run(cypher.text("store/lock")).consume()
            try:
                yield
            finally:
                with suppress(exceptions.Neo4jError, exceptions.DriverError):
                    lock.rollback()

    def _explain(self, error: Exception) -> str:
        code = getattr(error, "code", None) or ""
        message = str(getattr(error, "message", None) or error).strip()
        if isinstance(error, exceptions.AuthError) or "AuthenticationRateLimit" in code:
            return "Neo4j refused the user name or password. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        if isinstance(error, exceptions.ServiceUnavailable | exceptions.SessionExpired):
            remedy = "Run the command again" if self.server else "Check it and NEO4J_URI, and retry"
            return f"Cannot reach Neo4j: {message.splitlines()[0].rstrip(':.')}. {remedy}."
        if code.endswith("DatabaseNotFound"):
            return f"The database {self.database!r} does not exist. Check NEO4J_DATABASE."
        if code.endswith("AccessMode"):
            return "This query would change the graph. Give --write to allow that."
        if code.endswith("ParameterMissing"):
            return f"{message}. Give each as -p NAME=VALUE."
        if "Memory" in code:
            return f"{message}. Raise that setting of the server, or split the input."
        if code.startswith("Neo.DatabaseError") or code.endswith("DatabaseUnavailable"):
            restart = "run `kg server stop`" if self.server else "restart Neo4j"
            return f"Neo4j failed: {message} If its disk is full, make room, {restart} and retry."
        return message
