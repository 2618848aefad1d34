import { fileURLToPath } from 'node:url';
import { NonRetryableError, loadChart } from 'vertep';

export const AGENT_TYPE = 'https://example.org/charts/agent';

/**
 * Registers an agent loop with human approval and a deadline. Each model and tool result is journaled, so a
 * crash repeats at most the call that was in flight. Tokens are emitted as they come, and only the whole answer is stored.
 *
 * `model(messages, { signal })` is an async iterable of the answer's tokens, or of one `{ tool, input }`.
 * `tools` maps names to `{ run(input, { messageId, signal }), needsApproval? }`.
 */
export async function registerAgent(node, { model, tools }) {
  const { chart } = await loadChart(fileURLToPath(new URL('agent.scxml', import.meta.url)));
  await node.registerType(AGENT_TYPE, chart);
  const toolNamed = (name) => (Object.hasOwn(tools, name) ? tools[name] : undefined);
  const pool = { poolSize: 4, timeoutMs: 120_000, retry: { maxAttempts: 3, backoffMs: 1000 } };

  node.registerWorker('urn:agent:model', pool, async ({ data }, { signal, emit }) => {
    let answer = '';
    for await (const part of model(data.messages, { signal })) {
      // The tool's owner decides what needs approval, never the model.
      if (typeof part !== 'string')
        return { ...part, needsApproval: toolNamed(part.tool)?.needsApproval === true };
      emit(part);
      answer += part;
    }
    return { answer };
  });
  node.registerWorker('urn:agent:tools', pool, ({ name, data }, { messageId, signal }) => {
    const tool = toolNamed(name);
    if (!tool) throw new NonRetryableError(`There is no tool ${name}.`);
    return tool.run(data, { messageId, signal });
  });
}

/**
 * Calls `show` with what the model has written so far, at each token. It works on any node of a cluster. A model
 * cannot resume an answer that was cut off, so the text starts afresh with each attempt.
 */
export function followDraft(node, agent, show) {
  let draft = { text: '' };
  return node.emitted(agent).subscribe(({ job, attempt, data }) => {
    if (job !== draft.job || attempt !== draft.attempt) draft = { job, attempt, text: '' };
    show((draft.text += data));
  });
}
