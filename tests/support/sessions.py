"""Made-up sessions that show each anti-pattern, and one that shows none."""

from support.transcripts import Transcript

REQUEST = "In cart.py, make `total()` round half up, so that 2.675 gives 2.68"
OTHER_TASK = "Write a Terraform module for the staging bucket with versioning enabled"


def work(made, path="/work/shop/cart.py"):
    return made.read(path).edit(path).bash("pytest -q", "9 passed").reply("Changed it; the tests pass.")


def sound():
    made = work(Transcript().hook().user(f"{REQUEST}. Then run the tests."))
    return made.user("Review the diff. Why `Decimal` and not integers?").bash("git diff").reply("It is exact.")


def retry_storm():
    made = work(Transcript().user(REQUEST))
    for _ in range(3):
        work(made.user("still broken, fix it"))
    return made


def correction_cascade():
    made = work(Transcript().user(REQUEST))
    work(made.user("No, that's wrong: `total()` now gives 2.67 for 2.675"))
    work(made.user("That is not what I asked for, revert the change to `tax_rate()`"))
    return work(made.user("Wrong again, `test_refund` fails with AssertionError: 0 != 5"))


def vague_prompts():
    return work(Transcript().user("make it better"))


def bundling():
    goals = "Add dark mode to the settings page, fix the login timeout, upgrade Postgres, and also write a CSV exporter"
    return work(Transcript().user(goals))


def context_dump():
    log = "\n".join(f"2026-03-01T10:00:{second:02} INFO worker-3 took job {second} in 12ms" for second in range(60))
    return Transcript().user(log).reply("What would you like me to do with this?")


def no_verification():
    return work(Transcript().user(REQUEST)).user("Do the same in `refund()`").edit().reply()


def scope_creep():
    made = Transcript().user(REQUEST).edit().bash("pytest", "1 failed", error=True)
    made.user("Also add a CSV export to reports.py").edit("/work/shop/reports.py").interrupt()
    return work(made.user("By the way, move the mailer in mail.py to the queue"), "/work/shop/mail.py")


def context_bloat():
    made = work(Transcript().user(REQUEST)).reply(context=150_000)
    return work(made.user(OTHER_TASK), "/work/shop/s3.tf")
