export { demoConfig, fillDemo } from './demo.ts';
