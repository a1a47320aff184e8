import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/frame.css";
import { render } from "preact";
import { App } from "./App.tsx";
import { prepareOffline } from "./install.ts";
import { guardStorage } from "./storage/safekeeping.ts";

render(<App />, document.getElementById("app") ?? document.body);
guardStorage();
prepareOffline();
