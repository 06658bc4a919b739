# docs/host/hosting.md says how to use this image.
FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/glorybrick \
    && /opt/glorybrick/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home glorybrick \
    && install -d -o glorybrick -g glorybrick -m 700 /data
COPY --from=build /opt/glorybrick /opt/glorybrick
ENV PATH=/opt/glorybrick/bin:$PATH GLORYBRICK_DATA=/data PYTHONUNBUFFERED=1
USER glorybrick
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["glorybrick", "serve", "--host", "0.0.0.0"]
