"""Runs a sweep on a real one-node Slurm, requeues a task, and compares with a local sweep.

Usage: slurm_test.py PROGRAM SLURM_ROOT, where `./dev test` has unpacked Slurm's packages.
The daemons live in a scratch folder, listen on loopback alone, and end with this script.
"""

import contextlib
import getpass
import ipaddress
import json
import os
import pathlib
import signal
import socket
import subprocess
import sys
import tempfile
import time

CONFIGURATION = """\
ClusterName=fuseloop
SlurmctldHost={host}({address})
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={scratch}/munge.socket,cred_expire=5
StateSaveLocation={scratch}/state
SlurmdSpoolDir={scratch}/spool
SlurmctldPidFile={scratch}/slurmctld.pid
SlurmdPidFile={scratch}/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=node NodeHostname={host} NodeAddr={address} CPUs=1
PartitionName=own Nodes=node
"""
SWEEP = [
    "sweep",
    "starter",
    "--vary",
    "robot.max_speed=1,1.5",
    "--seeds",
    "300",
    "--set=avoidance.type=none",
    "--set=task.type=wander",
    "--set=duration=100",
    "--set=expect=[]",
]


def output_of(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def wait_until(what, condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.02)


def free_ports(address):
    with socket.create_server((address, 0)) as one, socket.create_server((address, 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


def loopback_address():
    """Slurm listens on the address of the host's name, so that name must be a loopback one."""
    with contextlib.suppress(OSError):
        address = socket.gethostbyname(socket.gethostname())
        if ipaddress.ip_address(address).is_loopback:
            return address
    return None


def run_again_as_localhost():
    """Gives this script a host name of its own, in a namespace. Returns if that is not allowed."""
    unshare = ["unshare", "--uts"] + (["--map-root-user"] if os.geteuid() != 0 else [])
    renamed = [*unshare, "sh", "-c", 'hostname localhost && exec "$@"', "sh"]
    if socket.gethostname() != "localhost" and subprocess.call([*renamed, "true"]) == 0:
        os.execvp("unshare", [*renamed, sys.executable, *sys.argv])


@contextlib.contextmanager
def daemon(*words):
    process = subprocess.Popen(words)
    try:
        yield
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def cluster(root, scratch, address):
    def program(name):
        """Debian adds a suffix, but a daemon knows what it is by its name."""
        (scratch / name).symlink_to(next((root / "usr/sbin").glob(name + "*")))
        return scratch / name

    configuration = scratch / "slurm.conf"
    configuration.write_text(
        CONFIGURATION.format(
            host=socket.gethostname().split(".")[0],
            address=address,
            ports=free_ports(address),
            user=getpass.getuser(),
            scratch=scratch,
        )
    )
    (scratch / "munge.key").touch(mode=0o600)
    (scratch / "munge.key").write_bytes(os.urandom(128))
    os.environ["SLURM_CONF"] = str(configuration)
    os.environ["PATH"] = f"{root / 'usr/bin'}:{os.environ['PATH']}"
    # From version 24 on, slurmd must be told to leave the machine's control groups alone.
    if int(output_of("sinfo", "--version").split()[-1].split(".")[0]) >= 24:
        (scratch / "cgroup.conf").write_text("CgroupPlugin=disabled\n")
    munge_files = [f"--{kind}-file={scratch}/munge.{kind}" for kind in ("key", "pid", "seed")]
    with daemon(
        program("munged"), "--foreground", f"--socket={scratch}/munge.socket", *munge_files
    ):
        wait_until("munged listens", (scratch / "munge.socket").exists)
        with (
            daemon(program("slurmctld"), "-D"),
            daemon(program("slurmd"), "-D", "-N", "node", "-d", program("slurmstepd")),
        ):
            wait_until("the node is idle", lambda: output_of("sinfo", "-h", "-o", "%t") == "idle\n")
            try:
                yield
            finally:
                output_of("scancel", "--partition=own")
                wait_until("no job is left", lambda: not output_of("squeue", "-h"))


def check_sweep(fuseloop, scratch):
    local = scratch / "local"
    out = scratch / "it's $HOME; `on` Slurm at 100%j"
    output_of(fuseloop, *SWEEP, "--out", local)
    # No partition is the default, so nothing runs unless the site's option reaches both jobs.
    jobs = json.loads(
        output_of(
            fuseloop, *SWEEP, "--out", out, "--slurm", "3", "--json", "--sbatch=--partition=own"
        )
    )

    first_store = [out / "shards/1-of-3.sqlite", out / "shards/1-of-3.sqlite-wal"]
    wait_until(
        "the first task has stored runs",
        lambda: sum(map(size_of, first_store)) > 150_000 or (out / "slurm/shard-2.log").exists(),
    )
    output_of("scontrol", "requeue", jobs["array_job"] + "_1")
    wait_until("the jobs end", lambda: not output_of("squeue", "-h"))

    requeued = (out / "slurm/shard-1.log").read_text()
    print(requeued)
    assert "from before" in requeued, "the requeued task did not resume"
    assert "600 runs" in (out / "slurm/merge.log").read_text()
    for table in ("runs.csv", "summary.csv"):
        assert (out / table).read_bytes() == (local / table).read_bytes(), table + " differs"


def size_of(file):
    with contextlib.suppress(FileNotFoundError):
        return file.stat().st_size
    return 0


def main():
    fuseloop, root = (pathlib.Path(word).resolve() for word in sys.argv[1:])
    if not root.is_dir():
        sys.exit("SKIPPED: Slurm is not unpacked; ./dev test does that")
    address = loopback_address()
    if address is None:
        run_again_as_localhost()
        sys.exit("SKIPPED: Slurm cannot be kept on loopback here")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))
    with tempfile.TemporaryDirectory(prefix="fuseloop-slurm-") as name:
        scratch = pathlib.Path(name)
        scratch.chmod(0o711)  # munged insists on a socket that all can reach.
        with cluster(root, scratch, address):
            check_sweep(fuseloop, scratch)


if __name__ == "__main__":
    main()
