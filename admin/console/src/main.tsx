import "./styles/index.css";

import { render } from "preact";

import { App } from "./shell/App";
import { announceArrivals } from "./shell/arrivals";

announceArrivals();
render(<App />, document.getElementById("root")!);
