"""`accept schedule` against real sshd, sudo and ssh-agent."""

import subprocess

import pytest

from acceptance.config.credentials import Credentials
from acceptance.config.inventory import vaulted
from tests.cli.test_first_contact import words
from tests.support.lab import PASSWORD, needs_lab
from tests.support.site import wait_for

pytestmark = needs_lab
SCHEDULE = ("schedule", "rack", "--folder=units")


def describe(lab, site, users, **common):
    lab.add(*users)
    own = {name: {"ansible_user": user} for name, user in users.items()}
    lab.inventory(own, **common)


def test_sudo_that_asks_is_refused_and_a_host_that_is_down_is_not(lab, site):
    describe(lab, site, {"asks": "guarded", "free": "ops", "dead": "ops"}, ansible_become=True)
    lab.hosts["dead"].power_off()

    done = site.accept(*SCHEDULE)

    assert done.returncode == 2
    assert "could not log in to asks. " in done.stderr
    assert "asks: Missing sudo password Remedy: A timer cannot type" in words(done)
    assert "login: WARN dead: " in words(done)
    assert not (site.folder / "units").exists()


@pytest.mark.slow
def test_the_remedy_works_and_a_wrong_password_does_not(lab, site):
    describe(lab, site, {"asks": "guarded", "dead": "ops"}, ansible_become=True)
    lab.hosts["dead"].power_off()
    site.write("vault", "open sesame\n")
    for password, status in (("wrong-7Hq", 2), (PASSWORD, 0)):
        secret = vaulted(f"ansible_become_password: {password}", Credentials(vault="open sesame"))
        site.write("inventory/host_vars/asks.yml", secret)
        done = site.accept(*SCHEDULE, "--vault-password-file=vault")
        assert done.returncode == status, done.stdout + done.stderr
        assert (site.folder / "units").exists() == (status == 0)
        assert password not in done.stdout + done.stderr


@pytest.mark.slow
def test_a_password_that_only_this_shell_has_does_not_count(lab, site):
    describe(lab, site, {"asks": "guarded"}, ansible_become=True)
    site.env["ANSIBLE_BECOME_PASS"] = PASSWORD
    assert "Missing sudo password" in site.accept(*SCHEDULE).stdout
    assert site.accept(*SCHEDULE, "--no-try-logins").returncode == 0


@pytest.mark.slow
def test_neither_an_agent_nor_a_connection_that_is_still_open_counts(lab, site):
    options = f"-o UserKnownHostsFile={lab.folder}/known_hosts -o IdentityFile=none"
    options += f" -o ControlPath={lab.folder}/shared"
    describe(lab, site, {"one": "root"}, ansible_ssh_common_args=options)
    site.env["SSH_AUTH_SOCK"] = str(socket := lab.folder / "agent")
    agent = subprocess.Popen(["ssh-agent", "-D", "-a", socket], stdout=subprocess.DEVNULL)
    try:
        wait_for(socket.exists)
        subprocess.run(["ssh-add", "-q", lab.folder / "key"], env=site.env, check=True)
        assert site.run("--stage=preflight").verdicts == {"one": "PARTIAL"}
        assert (lab.folder / "shared").exists()
        done = site.accept(*SCHEDULE)
    finally:
        agent.terminate()
        agent.wait()
    assert done.returncode == 2
    assert "Remedy: A timer has no SSH agent" in done.stdout


@pytest.mark.slow
def test_an_unknown_host_key_is_refused(lab, site):
    options = f"-i {lab.folder}/key -o UserKnownHostsFile=/dev/null"
    describe(lab, site, {"one": "root"}, ansible_ssh_common_args=options)
    done = site.accept(*SCHEDULE)
    assert done.returncode == 2
    assert "--trust-new-keys" in done.stdout


@pytest.mark.slow
def test_a_vault_script_that_needs_this_shell_is_refused(lab, site):
    describe(lab, site, {"one": "root"})
    site.tool("unlock", 'echo "${SESAME:?}"')
    site.env["SESAME"] = "open sesame"
    secret = vaulted("ansible_become_password: x", Credentials(vault="open sesame"))
    site.write("inventory/group_vars/all.yml", secret)
    done = site.accept(*SCHEDULE, "--vault-password-file=tools/unlock")
    assert done.returncode == 2
    assert "would fail under the timer" in done.stderr
