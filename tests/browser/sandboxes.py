"""Fresh sandboxes with fixed shuffles, each forked from one process that has already imported the bot."""

import contextlib
import gc
import multiprocessing

from bot.chat.delivery import outbox
from infra.cli import main as cli
from tests.seeded import fix_every_shuffle

PATIENCE = 120

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([__name__, "infra.web.events", "infra.web.files", "pytest"])


@contextlib.contextmanager
def running_sandbox(*options):
    """Gives the address of a new `thirteen sandbox`."""
    said, says = _processes.Pipe(duplex=False)
    process = _processes.Process(target=_serve, args=(options, says), daemon=True)
    process.start()
    says.close()
    try:
        assert said.poll(PATIENCE), "the sandbox did not start"
        yield said.recv().split()[-1].rstrip("/")
    finally:
        process.terminate()
        process.join()


def _serve(options, says):
    gc.freeze()  # or the collector would copy every page that the fork shares
    fix_every_shuffle()
    outbox.DOUBLE_TAP_SECONDS = 0  # a script clicks faster than any person
    cli.click.echo = says.send
    cli.main(["sandbox", "--port", "0", *options])
