// The queens view: pick m and n, see the best board that the server finds in the time.
import { numberIn, setValue } from '../common/dom.js';
import { counted, dimensions, joined } from '../common/format.js';
import { toLine } from '../common/server.js';
import { PuzzleView } from '../puzzle/view.js';
import * as model from './model.js';
import { drawBoard } from './picture.js';

const FIRST_PREVIEW_MS = 200;
const CLOCK_MS = 250;

const INPUTS = { queens: '#m', size: '#n', seconds: '#seconds' };

export class QueensView extends PuzzleView {
  constructor(section, app) {
    super(section, app, model);
    for (const [name, selector] of Object.entries(INPUTS)) {
      this.find(selector).addEventListener('input', event => this.change({ [name]: numberIn(event.target) }, name));
    }
    for (const button of section.querySelectorAll('[data-queens]')) {
      button.addEventListener('click', () => this.replace({ ...this.question, queens: Number(button.dataset.queens), size: Number(button.dataset.size) }));
    }
  }

  fillControls(question) {
    for (const [name, selector] of Object.entries(INPUTS)) {
      setValue(this.find(selector), question[name]);
    }
  }

  draw(context, colour, viewport, scene) {
    drawBoard(context, colour, viewport, (scene.result('board') ?? scene.best?.result)?.board ?? []);
  }

  /** A job that is given up has no answer, so shorter searches come first, which take at most a third as long. */
  async solve(scene, signal) {
    const board = model.jobOf(scene.question);
    scene.startedAt = performance.now();
    const clock = setInterval(() => (scene.answers.length > 0 || signal.aborted ? clearInterval(clock) : this.showOutcome()), CLOCK_MS);
    await this.server.whenConnected();
    const longest = board.timeoutMs ?? this.server.limits.timeoutMs;
    for (let ms = FIRST_PREVIEW_MS; 4 * ms <= longest && scene.answers.length === 0 && !scene.best?.result.optimal; ms *= 4) {
      const answer = await this.server.ask(toLine({ ...board, timeoutMs: ms }), signal);
      if (!answer.result?.solvable) {
        break;
      }
      scene.best = scene.best?.result.pawns <= answer.result.pawns ? scene.best : answer;
      this.stage.canvas.redraw();
    }
    await super.solve(scene, signal);
  }

  describeUnfinished({ best, startedAt }, isRunning) {
    return joined(best && `best so far: ${counted(best.result.pawns, 'pawn')}`, isRunning && startedAt && `${Math.floor((performance.now() - startedAt) / 1000)} s`);
  }

  explain({ field, message }) {
    return field === 'timeoutMs' ? 'The seconds to search must be at least 0.001.' : message;
  }

  describe(scene) {
    const { queens, size } = scene.question;
    const { solvable, pawns, optimal, lowerBound } = scene.result('board');
    const subject = `${counted(queens, 'queen')} on ${dimensions(size, size)}`;
    if (!solvable) {
      return { headline: 'No solution', detail: `${subject}, where at most ${Math.ceil(size / 2) ** 2} can fit` };
    }
    return optimal
      ? { headline: `Fewest pawns: ${pawns}`, detail: subject }
      : { headline: `Best found: ${counted(pawns, 'pawn')}`, detail: joined(`no board has fewer than ${lowerBound}`, subject) };
  }
}
