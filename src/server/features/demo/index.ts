export { demoConfig } from './demo-config.ts';
export { fillDemo } from './fill-demo.ts';
