// Connects to the server, shows the view that the address names, and hands it what is dropped or pasted.
import { Server } from './common/server.js';
import { EscapeView } from './escape/view.js';
import { fileOfLink } from './puzzle/link.js';
import { fileOfText } from './puzzle/open-panel.js';
import { QueensView } from './queens/view.js';
import { StreamView } from './stream/view.js';
import { WordSearchView } from './wordsearch/view.js';

const VIEWS = { escape: EscapeView, queens: QueensView, wordsearch: WordSearchView, stream: StreamView };

const app = {
  server: new Server(),
  switchTo(name) {
    history.pushState(null, '', `#${name}`);
    route();
    return current;
  },
};

const views = new Map(Object.entries(VIEWS).map(([name, View]) => [name, new View(document.getElementById(name), app)]));
app.views = views;
await Promise.all([...views.values()].map(view => view.restore?.()));
let current;

function route() {
  const [given, packed] = location.hash.slice(1).split('/');
  const name = views.has(given) ? given : 'escape';
  current?.hide?.();
  for (const [other, { section }] of views) {
    section.hidden = other !== name;
    document.querySelector(`nav a[href="#${other}"]`).ariaCurrent = other === name ? 'page' : null;
  }
  current = views.get(name);
  current.show?.();
  // A link never starts a stream. Once it is open it leaves the address, so that a reload keeps what was done since.
  if (packed !== undefined && name !== 'stream') {
    const { hash } = location;
    current.open([fileOfLink(packed)]).then(() => location.hash === hash && history.replaceState(null, '', `#${name}`));
  }
  scrollTo(0, 0);
}

addEventListener('hashchange', route);
route();

const hasFiles = event => event.dataTransfer.types.includes('Files');
const isTyping = event => event.target.matches?.('textarea, input:not([type=radio], [type=checkbox])');

addEventListener('dragover', event => {
  if (hasFiles(event)) {
    event.preventDefault();
    document.body.classList.add('dropping');
  }
});
addEventListener('dragleave', () => document.body.classList.remove('dropping'));
addEventListener('drop', event => {
  if (hasFiles(event)) {
    event.preventDefault();
    document.body.classList.remove('dropping');
    current.open([...event.dataTransfer.files]);
  }
});
addEventListener('paste', event => {
  const text = event.clipboardData.getData('text/plain');
  // A spreadsheet offers its cells both as text and as a picture.
  const files = text.trim() ? [fileOfText(text)] : [...event.clipboardData.files];
  if (!isTyping(event) && files.length > 0) {
    current.open(files);
  }
});
addEventListener('keydown', event => {
  const key = (event.ctrlKey || event.metaKey) && !isTyping(event) && event.key.toLowerCase();
  if (key === 'z' || key === 'y') {
    event.preventDefault();
    current[key === 'y' || event.shiftKey ? 'redo' : 'undo']?.();
  }
});
