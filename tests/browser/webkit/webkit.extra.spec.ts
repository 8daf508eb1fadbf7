import { runMainTests } from "../main-tests.js";
import { WebKit } from "./driver.js";

runMainTests(WebKit.launch);
