FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build -- --if-stale && npm prune --omit=dev --omit=optional --ignore-scripts

FROM node:22-bookworm-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 WATCHFLOOR_DATA=/data
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE /app/NOTICE.md ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN ln -s /app/dist/watchfloor.js /usr/local/bin/watchfloor && install -d -o node -g node -m 700 /data
# The image's "node" user, by number so that an orchestrator can tell that it isn't root.
USER 1000:1000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + process.env.PORT + '/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["watchfloor"]
CMD ["serve"]
