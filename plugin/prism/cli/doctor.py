from prism.cli.output import JsonFlag, say, say_json
from prism.setup.doctor import diagnose


def command(*, json: JsonFlag = False) -> int:
    """Check the installation, and say what to do about each problem. Exits with 1 if there is one."""
    findings = diagnose()
    sound = not any(finding.remedy for finding in findings)
    if json:
        say_json({"ok": sound, "findings": findings})
    else:
        for finding in findings:
            say(f"{'PROBLEM' if finding.remedy else 'ok':8}{finding.check:10}{finding.found}")
            if finding.remedy:
                say(f"{'':18}{finding.remedy}")
    return 0 if sound else 1
