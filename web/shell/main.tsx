import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/frame.css";
import { render } from "preact";
import { App } from "./App.tsx";
import { prepareOffline } from "./install.ts";
import { clearErrorsOnNextStep } from "./notices.ts";
import { guardStorage } from "./storage/safekeeping.ts";
import { ignoreDoubleTaps } from "./ui/taps.ts";

render(<App />, document.getElementById("app") ?? document.body);
guardStorage();
prepareOffline();
ignoreDoubleTaps();
clearErrorsOnNextStep();
