// What the three puzzle views share. Each has one question: plain data that is replaced, never changed. The controls,
// the picture, the jobs, the command and the link are all made from it. Answers are held only in a Scene, beside the
// question that they answer, so none can be shown with another. A question that was opened also holds its `source`, with
// the members that were `read` from it, so that an edit of the text changes only what the text has changed.
import { curlCommand, JOB_FILE } from '../common/commands.js';
import { fromTemplate } from '../common/dom.js';
import { ExportPanel } from '../common/export-panel.js';
import { duration, joined } from '../common/format.js';
import { FieldErrors } from './field-errors.js';
import { History, isSame } from './history.js';
import { linkTo } from './link.js';
import { OpenPanel } from './open-panel.js';
import { BatchRefusal, kindOf, load, read } from './reader.js';
import { Scene } from './scene.js';
import { Stage } from './stage.js';

/** A new question waits this long for its answer, so that both appear together and drawing does not flicker. */
const ANSWER_GRACE_MS = 80;

/** The choices that a user makes beforehand are about a puzzle's text. */
const sourceOf = (loaded, choices) => ({ ...loaded, choices: kindOf(loaded) === 'text' ? choices : {} });

/**
 * A subclass gives a model: `{example, exampleText, sizeOf(question), jobsOf(question), fromReadings(readings,
 * previous), fitted?(question, before, after)}`. It implements `fillControls(question, source)`,
 * `draw(context, colour, viewport, scene)`, and `describe(scene)` for the `{headline, detail, action}` of a scene with good answers.
 */
export class PuzzleView {
  /** What is on the screen. */
  scene;

  #model;
  #app;
  #history;
  #openPanel;
  #exportPanel;
  #fieldErrors;
  /** The newest scene, and what aborts its jobs. */
  #solving = null;
  /** What is not the question yet: `{files, source, isEdit, settings, controller, failure}`. `settings` were made meanwhile. */
  #opening = null;
  #graceTimer = null;

  /** `app` has the `server`, the `views` by name, and `switchTo(name)`, which shows a view and returns it. */
  constructor(section, app, model) {
    this.section = section;
    this.server = app.server;
    this.#app = app;
    this.#model = model;
    this.#history = new History(section.id, model.example);
    this.stage = new Stage(section, (...canvas) => this.scene && this.draw(...canvas, this.scene), {
      undo: () => this.undo(),
      redo: () => this.redo(),
    });
    this.#openPanel = new OpenPanel(this.find('.controls'), model.exampleText, {
      open: files => this.open(files),
      readText: (content, isEdit) => this.#open({
        source: sourceOf({ name: 'the text', content }, this.choicesFor(isEdit)),
        isEdit: isEdit && this.#editsQuestion,
      }),
    });
    this.#exportPanel = new ExportPanel(section.appendChild(fromTemplate('export')));
    this.#fieldErrors = new FieldErrors(section);
    app.server.addEventListener('change', () => {
      if (this.scene) {
        this.showOutcome();
        this.#showExports(this.scene);
      }
    });
  }

  get question() {
    return this.#history.present;
  }

  /** Of what is being opened, or else of the question. */
  get source() {
    return this.#opening?.source ?? this.question.source;
  }

  /** Members that go with a text to the server's reader. */
  choicesFor() {
    return {};
  }

  /** Resolves to the parts of the question that a text gives, if it is no puzzle of its own. */
  async partsIn() {}

  /** Gives the scene its answers, or rejects once `signal` ends it. */
  async solve(scene, signal) {
    for (const [name, line] of scene.unanswered) {
      scene.setAnswer(name, await this.server.ask(line, signal));
    }
  }

  /** What a scene without its answers has to show. */
  describeUnfinished() {
    return '';
  }

  /** An error of the server in the page's own words. */
  explain(error) {
    return error.message;
  }

  /** For a subclass that shows more of a scene than its picture. */
  sceneShown() {}

  find(selector) {
    return this.section.querySelector(selector);
  }

  restore() {
    return this.#history.restore();
  }

  show() {
    this.#update();
  }

  hide() {
    this.#solving?.controller.abort();
  }

  /** Changes parts of the question. Consecutive changes of one `group` are undone together. */
  change(parts, group) {
    Object.assign(this.#opening?.settings ?? {}, parts);
    this.#history.push({ ...this.question, ...parts }, group);
    this.#update();
  }

  /** Starts on another question, seen whole. */
  replace(question) {
    this.#dropOpening();
    this.#history.push(question);
    this.stage.canvas.viewport.fit();
    this.#update();
  }

  /** While a file is refused or waiting, undo only puts it away. */
  undo() {
    if (!this.#dropOpening()) {
      this.#history.undo();
    }
    this.#update();
  }

  redo() {
    this.#dropOpening();
    this.#history.redo();
    this.#update();
  }

  open(files) {
    return this.#open({ files, isEdit: false });
  }

  /** Reads the source again, with these choices changed. */
  reread(choices) {
    return this.#open({ source: { ...this.source, choices: { ...this.source.choices, ...choices } }, isEdit: this.#editsQuestion });
  }

  showOutcome() {
    const { answers, best } = this.scene;
    this.stage.showOutcome(this.#opening ? this.#describeOpening() : this.#describeScene());
    this.#exportPanel.show('result', answers.map(answer => answer.line).join('\n') || (best?.line ?? ''));
  }

  /** Whether the source on show is the question's own, and not that of a file which was refused. */
  get #editsQuestion() {
    return this.#opening?.isEdit ?? Boolean(this.question.source);
  }

  /** The source becomes the question once the server has read it, in the view of its own problem. */
  async #open({ files, source, isEdit }) {
    const choices = this.choicesFor(false);
    const settings = (source && this.#opening?.settings) ?? {};
    this.#dropOpening();
    const opening = (this.#opening = { files: files ?? [new File([source.content], source.name)], source, isEdit, settings, controller: new AbortController() });
    const { signal } = opening.controller;
    this.#update();
    try {
      opening.source ??= sourceOf(await load(files, this.server), choices);
      const reading = read(opening.source, this.section.id, this.server, signal);
      const readings = await reading.catch(() => null);
      const parts = !isEdit && kindOf(opening.source) === 'text' && (await this.partsIn(opening.source.content, readings, signal));
      signal.throwIfAborted();
      if (parts) {
        this.replace({ ...this.question, ...parts });
      } else {
        this.#take(opening, await reading);
      }
    } catch (failure) {
      if (!signal.aborted) {
        opening.failure = failure;
        this.#update();
      }
    }
  }

  #take({ source, isEdit, settings }, readings) {
    const [{ problem }] = readings;
    const view = this.#app.views.get(problem);
    if (!view) {
      throw new BatchRefusal(`${source.name} holds a job of ${problem}, which the Stream view runs`);
    }
    const read = view.#model.fromReadings(readings, view.question);
    const question = view !== this ? read : isEdit ? this.#edited(read) : { ...read, ...settings };
    if (view !== this) {
      this.#dropOpening();
      this.#app.switchTo(problem);
    }
    view.replace({ ...question, source: { ...source, read } });
  }

  #edited(read) {
    const before = this.question.source.read;
    const question = { ...this.question, ...Object.fromEntries(Object.entries(read).filter(([name, value]) => !isSame(value, before[name]))) };
    return this.#model.fitted?.(question, before, read) ?? question;
  }

  #dropOpening() {
    const opening = this.#opening;
    this.#opening = null;
    opening?.controller.abort();
    return opening !== null;
  }

  /** Brings everything in line with the question. */
  async #update() {
    this.#solving?.controller.abort();
    if (this.section.hidden) {
      return;
    }
    const { question } = this;
    this.fillControls(question, this.source);
    this.#openPanel.showText(typeof this.source?.content === 'string' ? this.source.content : '');
    this.#openPanel.showError(this.#opening?.failure?.message ?? '');
    this.stage.showHistory(this.#history.canUndo || this.#opening !== null, this.#history.canRedo);
    if (this.#opening) {
      this.#show(new Scene(question, {}));
      return;
    }
    const scene = new Scene(question, this.#model.jobsOf(question), this.scene);
    const controller = new AbortController();
    this.#solving = { scene, controller };
    this.section.ariaBusy = 'true';
    this.#graceTimer ??= setTimeout(() => this.#show(this.#solving.scene), ANSWER_GRACE_MS);
    try {
      await this.solve(scene, controller.signal);
      controller.signal.throwIfAborted();
      this.#show(scene);
    } catch (failure) {
      if (!controller.signal.aborted) {
        throw failure;
      }
    }
  }

  #show(scene) {
    clearTimeout(this.#graceTimer);
    this.#graceTimer = null;
    this.scene = scene;
    this.section.ariaBusy = null;
    this.stage.canvas.setGrid(...this.#model.sizeOf(scene.question));
    this.sceneShown(scene);
    this.showOutcome();
    this.#fieldErrors.show(scene.error && { ...scene.error, message: this.explain(scene.error) });
    this.#showExports(scene);
  }

  #describeOpening() {
    const { files, failure } = this.#opening;
    const back = { label: 'Go back', run: () => this.undo() };
    if (failure) {
      const stream = { label: 'Stream it', run: () => this.#streamInstead(files) };
      const remedy = failure.remedy && { label: failure.remedy.label, run: () => this.reread(failure.remedy.choices) };
      const action = failure instanceof BatchRefusal ? stream : remedy ?? back;
      return { headline: 'Not opened', detail: failure.message, action, isError: true, isFaded: true };
    }
    const waiting = { headline: 'Waiting for the server…', detail: `to open ${files[0].name}` };
    return { ...(this.server.isConnected ? { headline: `Opening ${files[0].name}…` } : waiting), action: back, isFaded: true };
  }

  #streamInstead(files) {
    this.undo();
    this.#app.switchTo('stream').open(files);
  }

  #describeScene() {
    const { answers, error } = this.scene;
    const again = { label: 'Solve again', run: () => this.#update() };
    if (error) {
      const isFinal = error.code === 'invalid_job' || error.code === 'too_large';
      return { headline: 'Not solved', detail: this.explain(error), action: isFinal ? null : again, isError: true };
    }
    if (answers.length > 0) {
      const { headline, detail, action } = this.describe(this.scene);
      return { headline, action, detail: joined(detail, `answered in ${duration(answers.reduce((sum, { ms }) => sum + ms, 0))}`) };
    }
    if (this.#solving?.controller.signal.aborted) {
      return { headline: 'Stopped', detail: this.describeUnfinished(this.scene, false), action: again };
    }
    const stop = () => {
      this.#solving.controller.abort();
      this.showOutcome();
    };
    const headline = this.server.isConnected ? 'Solving…' : 'Waiting for the server…';
    return { headline, detail: this.describeUnfinished(this.scene, true), action: { label: 'Stop', run: stop } };
  }

  async #showExports(scene) {
    const { jobLines } = scene;
    const jobs = jobLines.join('\n');
    const command = jobs && curlCommand(jobLines, Boolean(this.server.token));
    const panel = this.#exportPanel;
    panel.show('job', jobs);
    panel.show('command', command);
    this.find('.note').hidden = !command.endsWith(`@${JOB_FILE}`);
    panel.show('link', '');
    const link = jobs && (await linkTo(this.section.id, jobs));
    if (jobs && scene === this.scene) {
      panel.show('link', link, 'This job is too long for a link. Save it instead.');
    }
  }
}
