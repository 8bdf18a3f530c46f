// A question, the jobs that ask it, and their answers as they come.

export class Scene {
  /** For each job's name, `{result, error, line, ms}`. */
  #answers = {};
  #lines;

  /** `lines` are the jobs by name. One that the `previous` scene has solved keeps its answer. */
  constructor(question, lines, previous) {
    this.question = question;
    this.#lines = lines;
    for (const [name, line] of Object.entries(lines)) {
      if (previous?.result(name) && previous.#lines[name] === line) {
        this.#answers[name] = previous.#answers[name];
      }
    }
  }

  get jobLines() {
    return Object.values(this.#lines);
  }

  /** In the order of the jobs, and none until all are there. */
  get answers() {
    const answers = Object.keys(this.#lines).map(name => this.#answers[name]);
    return answers.every(Boolean) ? answers : [];
  }

  get error() {
    return this.answers.find(answer => answer.error)?.error;
  }

  result(name) {
    return this.#answers[name]?.result;
  }

  /** Pairs of a name and a line. */
  get unanswered() {
    return Object.entries(this.#lines).filter(([name]) => !this.#answers[name]);
  }

  setAnswer(name, answer) {
    this.#answers[name] = answer;
  }
}
