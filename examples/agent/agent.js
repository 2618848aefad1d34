import { fileURLToPath } from 'node:url';
import { NonRetryableError, loadChart } from 'vertep';

export const AGENT_TYPE = 'https://example.org/charts/agent';

/**
 * Registers an agent loop with human approval and a deadline. Each model and tool result is journaled, so a
 * crash repeats at most the call that was in flight.
 *
 * `model(messages, { signal })` gives `{ tool, input }` or `{ answer }`.
 * `tools` maps names to `{ run(input, { messageId, signal }), needsApproval? }`.
 */
export async function registerAgent(node, { model, tools }) {
  const { chart } = await loadChart(fileURLToPath(new URL('agent.scxml', import.meta.url)));
  await node.registerType(AGENT_TYPE, chart);
  const toolNamed = (name) => (Object.hasOwn(tools, name) ? tools[name] : undefined);
  const pool = { poolSize: 4, timeoutMs: 120_000, retry: { maxAttempts: 3, backoffMs: 1000 } };

  node.registerWorker('urn:agent:model', pool, async ({ data }, context) => {
    const reply = await model(data.messages, context);
    // The tool's owner decides what needs approval, never the model.
    return { ...reply, needsApproval: toolNamed(reply.tool)?.needsApproval === true };
  });
  node.registerWorker('urn:agent:tools', pool, ({ name, data }, context) => {
    const tool = toolNamed(name);
    if (!tool) throw new NonRetryableError(`There is no tool ${name}.`);
    return tool.run(data, context);
  });
}
