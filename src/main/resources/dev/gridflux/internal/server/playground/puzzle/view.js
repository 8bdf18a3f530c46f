// What the three puzzle views share. Each has one question: plain data that is replaced, never changed. The controls,
// the picture, the jobs, the command and the link are all made from it. Answers are held only in a Scene, beside the
// question that they answer, so none can be shown with another.
import { curlCommand, JOB_FILE } from '../common/commands.js';
import { fromTemplate } from '../common/dom.js';
import { ExportPanel } from '../common/export-panel.js';
import { duration, joined } from '../common/format.js';
import { FieldErrors } from './field-errors.js';
import { History } from './history.js';
import { linkTo } from './link.js';
import { OpenPanel } from './open-panel.js';
import { BatchRefusal, read } from './reader.js';
import { Scene } from './scene.js';
import { Stage } from './stage.js';

/** A new question waits this long for its answer, so that both appear together and drawing does not flicker. */
const ANSWER_GRACE_MS = 80;

/**
 * A subclass gives a model: `{example, exampleText, sizeOf(question), jobsOf(question), fromReadings(readings,
 * previous)}`. It implements `fillControls(question)`, `draw(context, colour, viewport, scene)`, and `describe(scene)`
 * for the `{headline, detail}` of a scene with good answers.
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
  /** Files that are not the question yet: `{files, controller, failure}`. */
  #opening = null;
  #graceTimer = null;
  /** What was opened last. */
  #files = null;

  /** `app` has the `connection`, and `switchTo(name)`, which shows a view and returns it. */
  constructor(section, app, model) {
    this.section = section;
    this.#app = app;
    this.#model = model;
    this.#history = new History(section.id, model.example);
    this.stage = new Stage(section, (...canvas) => this.scene && this.draw(...canvas, this.scene), {
      undo: () => this.undo(),
      redo: () => this.redo(),
    });
    this.#openPanel = new OpenPanel(this.find('.controls'), model.exampleText, (files, isEdit) => this.open(files, isEdit));
    this.#exportPanel = new ExportPanel(section.appendChild(fromTemplate('export')));
    this.#fieldErrors = new FieldErrors(section);
    app.connection.addEventListener('change', () => {
      if (this.scene) {
        this.showOutcome();
        this.#showExports(this.scene);
      }
    });
  }

  get question() {
    return this.#history.present;
  }

  /** Fields that go with a text to the server's reader. */
  get readerOptions() {
    return {};
  }

  /** Forgets those, since they belong to one puzzle. */
  clearReaderOptions() {}

  /** Reads what was opened last again, with the options as they are now. */
  reopen() {
    if (this.#files) {
      this.open(this.#files, true);
    }
  }

  /** May put early answers into a scene that will take long. */
  async preview() {}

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
    if (this.#opening?.failure) {
      this.#dropOpening();
    }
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

  /** The file becomes the question once the server has read it, in the view of its own problem. */
  async open(files, isSamePuzzle = false) {
    if (this.#files && !isSamePuzzle) {
      this.clearReaderOptions();
    }
    this.#files = files;
    this.#dropOpening();
    const opening = (this.#opening = { files, controller: new AbortController(), failure: null });
    const { signal } = opening.controller;
    this.#update();
    try {
      const textJob = { problem: this.section.id, ...this.readerOptions };
      const readings = await read(files, { textJob, onText: text => this.#openPanel.showText(text) }, this.#app.connection, signal);
      this.#dropOpening();
      const [{ problem }] = readings;
      const view = problem === this.section.id ? this : this.#app.switchTo(problem);
      view.replace(view.#model.fromReadings(readings, view.question));
    } catch (failure) {
      if (!signal.aborted) {
        opening.failure = failure;
        this.#update();
      }
    }
  }

  showOutcome() {
    this.stage.showOutcome(this.#opening ? this.#describeOpening() : this.#describeScene());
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
    this.fillControls(question);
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
    await this.preview(scene, this.#app.connection, controller.signal).catch(() => {});
    if (await scene.solve(this.#app.connection, controller.signal)) {
      this.#show(scene);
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
      const action = failure instanceof BatchRefusal ? stream : back;
      return { headline: 'Not opened', detail: failure.message, action, isError: true, isFaded: true };
    }
    const waiting = { headline: 'Waiting for the server…', detail: `to open ${files[0].name}` };
    return { ...(this.#app.connection.isConnected ? { headline: `Opening ${files[0].name}…` } : waiting), action: back, isFaded: true };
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
      const { headline, detail } = this.describe(this.scene);
      return { headline, detail: joined(detail, `answered in ${duration(answers.reduce((sum, { ms }) => sum + ms, 0))}`) };
    }
    if (this.#solving?.controller.signal.aborted) {
      return { headline: 'Stopped', detail: this.describeUnfinished(this.scene, false), action: again };
    }
    const stop = () => {
      this.#solving.controller.abort();
      this.showOutcome();
    };
    const headline = this.#app.connection.isConnected ? 'Solving…' : 'Waiting for the server…';
    return { headline, detail: this.describeUnfinished(this.scene, true), action: { label: 'Stop', run: stop } };
  }

  async #showExports(scene) {
    const { jobLines, answers } = scene;
    const jobs = jobLines.join('\n');
    const command = jobs && curlCommand(jobLines, Boolean(this.#app.connection.token));
    const panel = this.#exportPanel;
    panel.show('job', jobs);
    panel.show('result', answers.map(answer => answer.line).join('\n'));
    panel.show('command', command);
    this.find('.note').hidden = !command.endsWith(`@${JOB_FILE}`);
    panel.show('link', '');
    const link = jobs && (await linkTo(this.section.id, jobs));
    if (jobs && scene === this.scene) {
      panel.show('link', link, 'This job is too long for a link. Save it instead.');
    }
  }
}
