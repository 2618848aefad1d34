import { fileURLToPath } from 'node:url';
import { type Node, NonRetryableError, loadChart } from 'vertep';

export const AGENT_TYPE = 'https://example.org/charts/agent';

/** What the agent talks to. */
export interface AgentParts {
  /** Gives the tokens of an answer, or one call of a tool. */
  model: (
    messages: unknown[],
    options: { signal: AbortSignal },
  ) => AsyncIterable<string | { tool: string; input: unknown }>;
  tools: Record<string, Tool>;
}

interface Tool {
  run(input: unknown, options: { messageId: string; signal: AbortSignal }): unknown;
  needsApproval?: boolean;
}

/**
 * Registers an agent loop with human approval and a deadline. Each model and tool result is journaled, so a
 * crash repeats at most the call that was in flight. Tokens are emitted as they come, and only the whole answer is stored.
 */
export async function registerAgent(node: Node, { model, tools }: AgentParts): Promise<void> {
  const { chart } = await loadChart(fileURLToPath(new URL('agent.scxml', import.meta.url)));
  await node.registerType(AGENT_TYPE, chart);
  const toolNamed = (name: string) => (Object.hasOwn(tools, name) ? tools[name] : undefined);
  const pool = { poolSize: 4, timeoutMs: 120_000, retry: { maxAttempts: 3, backoffMs: 1000 } };

  node.registerWorker<{ messages: unknown[] }>(
    'urn:agent:model',
    pool,
    async ({ data }, { signal, emit }) => {
      let answer = '';
      for await (const part of model(data.messages, { signal })) {
        // The tool's owner decides what needs approval, never the model.
        if (typeof part !== 'string')
          return { ...part, needsApproval: toolNamed(part.tool)?.needsApproval === true };
        emit(part);
        answer += part;
      }
      return { answer };
    },
  );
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
export function followDraft(
  node: Node,
  agent: string,
  show: (text: string) => void,
): { unsubscribe(): void } {
  let draft = { job: '', attempt: 0, text: '' };
  return node.emitted(agent).subscribe(({ job, attempt, data }) => {
    if (job !== draft.job || attempt !== draft.attempt) draft = { job, attempt, text: '' };
    show((draft.text += String(data)));
  });
}
