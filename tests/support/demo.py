"""The made-up history of a developer who gets better at it over two months."""

import random
from datetime import UTC, datetime, timedelta

from support.billing import Billed, ago
from support.transcripts import Transcript

TASKS = {
    "storefront": [
        "Show the delivery date under each line in src/cart/Cart.tsx",
        "The coupon field accepts expired codes. Reject them in `applyCoupon()` with a message",
        "Add paging to the order history, 20 orders a page",
    ],
    "billing-api": [
        "In invoices.py, round `total()` half up, so that 2.675 gives 2.68",
        "Retry failed webhooks three times with back-off, in webhooks/send.py",
        "Add a CSV export of last month's refunds to the admin page",
    ],
    "docs-site": ["Add a search box to the header in layouts/base.html", "Make the sidebar collapse below 700px"],
}
RULES = {
    "storefront": ["Use pnpm, not npm.", "No, don't use npm", "We use pnpm here"],
    "billing-api": ["Don't commit unless I ask.", "I didn't ask you to commit"],
    "docs-site": ["thanks"],
}
WEAK = ["make it better", "clean up the code", "it doesn't work"]


def history(count=48, days=58):
    chance, now = random.Random(3), datetime.now(UTC)
    for number in range(count):
        skill = number / count
        project = chance.choice(["storefront", "storefront", "billing-api", "billing-api", "docs-site"])
        cwd = f"/home/dev/{project}"
        made = Transcript(f"{number:08x}-demo", cwd=cwd, start=now - timedelta(days=days * (1 - skill)))
        if chance.random() < skill:
            made.hook()
        if chance.random() > 0.65 + skill / 2:
            _work(made.user(chance.choice(WEAK)), chance, checked=False)
        _work(made.user(chance.choice(TASKS[project])), chance, checked=chance.random() < 0.3 + skill / 2)
        if chance.random() < 0.3:
            made.user(chance.choice(RULES[project])).reply("Understood.")
        if chance.random() > 0.6 + skill / 4:
            for _ in range(3):
                _work(made.user("still broken, fix it"), chance, checked=False)
        if number % 7 == 3:
            made.user("commit it").bash("git commit -am Work").reply()
        if chance.random() < skill / 2:
            made.user("Review the diff, then run the tests").bash("git diff").bash("make test", "9 passed").reply()
        yield made


def long_days(count=12):
    """Sessions whose contexts grow large, with breaks, and some that end at a usage limit."""
    chance = random.Random(5)
    for number in range(count):
        project = chance.choice(list(TASKS))
        made = Billed(cwd=f"/home/dev/{project}", start=ago(days=2 + 2.3 * number), window=400_000, context=32_000)
        for _ in range(chance.randint(3, 11)):
            made.wait(minutes=chance.choice([1, 2, 3, 3, 4, 90])).user(chance.choice(TASKS[project]))
            for _ in range(12):
                made.reads(f"src/part{chance.randrange(9)}.py", chance.randint(300, 3_000)).reply(output=1_200)
                made.runs(chance.choice(["make test", "make test", "git diff"]), chance.randint(100, 2_000))
            made.reply()
        yield made.refused() if number % 5 == 2 else made


def _work(made, chance, *, checked):
    for _ in range(chance.randint(1, 9)):
        path = f"{made.cwd}/src/part{chance.randrange(20)}.py"
        made.read(path).edit(path)
    if checked:
        made.bash("make test", "9 passed")
    made.reply("I have made the change.", output=chance.randint(400, 3000))
