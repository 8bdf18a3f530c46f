// Compiled against the installed package, and never run.
import { connect, type EscapeJob, JobError, solve } from 'gridflux';

const solver = connect(['ws://127.0.0.1:7080/v1/ws'], { token: 'secret' });
const map: EscapeJob = { problem: 'escape', op: 'keep', grid: ['OO'] };
const { kept } = await solver.solve(map);
export const length: number | undefined = (await solver.solve({ problem: 'route', kept, start: [1, 1] })).length;
await solver.solve({ problem: 'knapsack', items: [] }).catch(error => error instanceof JobError && error.field);
// @ts-expect-error A member of another problem.
await solver.solve({ problem: 'queens', grid: ['OO'] });
// @ts-expect-error A wrong type.
await solver.solve({ problem: 'escape', diagonal: 1 });
for await (const result of solve('ws://127.0.0.1:7080/v1/ws', [map])) {
  console.log(result.status === 'ok' ? result.result.kept : result.error.code);
}
