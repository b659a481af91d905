// Draws the daemon's answers natively on clients that load modules. Where this gets no answer, the hook gives one.
import type { EngineInterface, Register } from 'claude-code'

// The user's text travels on standard input, as JSON.
async function ask($: EngineInterface, event: string, prompt = ''): Promise<string | undefined> {
  const stdin = JSON.stringify({
    hook_event_name: event,
    session_id: await $.session.id(),
    cwd: await $.session.cwd(),
    prompt,
  })
  const { stdout } = await $.process.run(['/bin/sh', `${$.plugin.root}/hooks/launch`, event], { stdin })
  return stdout ? JSON.parse(stdout).text : undefined
}

function showStatus($: EngineInterface): void {
  ask($, 'Status').then(text => $.ui.status(text), () => {})
}

export const register: Register = on => {
  on('command.run', { command: /^prism:/ }, async ($, e, next) => {
    const text = await ask($, 'Display', `/${e.command} ${e.args}`).catch(() => undefined)
    return text ? { text, isTextDisplayOnly: true } : next(e)
  })
  on('classic.UserPromptSubmit', async ($, e, next) => {
    const result = await next(e)
    showStatus($)
    return result
  })
  on('classic.SessionStart', async ($, e, next) => {
    const result = await next(e)
    showStatus($)
    return result
  })
}
