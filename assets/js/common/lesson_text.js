// A lesson's text on a page. Its HTML is from gdssl_core/lessons/texts.py, which lets no author's markup through.

const BLOCK = "p, h3, h4, h5, h6, ul, ol, pre, table, blockquote, hr";

// `numbers` has each name's value and its text.
export function fromHtml(html, numbers = {}) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const slot of content.querySelectorAll("[data-number]")) slot.textContent = numbers[slot.dataset.number][1];
  return content;
}

// Texts of one paragraph run on, in one paragraph. Gives nothing if all are empty.
export function lessonText(texts, numbers) {
  const content = fromHtml(texts.filter(Boolean).join(" "), numbers);
  const node = document.createElement(content.querySelector(BLOCK) ? "div" : "p");
  node.className = "lesson-text";
  node.append(content);
  return node.hasChildNodes() && node;
}
