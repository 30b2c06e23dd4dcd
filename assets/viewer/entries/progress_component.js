// In the app, keeps a student's progress in their browser, or shows the code that hands it in.

import { handIn, remember } from "../../site/progress.js";

export default function mount({ parentElement, data }) {
  remember(data);
  if (!data.course) return;
  parentElement.querySelector(".hand-in")?.remove();
  parentElement.append(handIn(data.course));
}
